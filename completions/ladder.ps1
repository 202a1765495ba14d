# Completion for ladder in PowerShell.
# Add to $PROFILE: ladder completion powershell | Out-String | Invoke-Expression
Register-ArgumentCompleter -Native -CommandName ladder -ScriptBlock {
    param($word, $command, $cursor)
    $length = $cursor - $command.Extent.StartOffset
    $line = $command.Extent.Text.PadRight($length).Substring(0, $length).Replace('\', '/')
    ladder __complete $line 2>$null | ForEach-Object {
        $typed = if ($_ -match '^[\w=.-]+$') { $_ } else { "'" + ($_ -replace "['\u2018-\u201b]", '$0$0') + "'" }
        [System.Management.Automation.CompletionResult]::new($typed, $_, 'ParameterValue', $_)
    }
}
