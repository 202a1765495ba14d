# Completion for ladder in PowerShell.
# Add to $PROFILE: ladder completion powershell | Out-String | Invoke-Expression
Register-ArgumentCompleter -Native -CommandName ladder -ScriptBlock {
    param($word, $command, $cursor)
    $length = $cursor - $command.Extent.StartOffset
    $line = $command.Extent.Text.PadRight($length).Substring(0, $length).Replace('\', '/')
    # A bare comma makes a list, and only its last item is replaced.
    $kept = if ($word -notmatch ',' -and $line -match '\s([^\s''"]*,)[^\s,]*$') { $Matches[1] } else { '' }
    ladder __complete $line 2>$null | ForEach-Object {
        $end = $_.Substring($kept.Length)
        $typed = if ($end -match '^[\w=.-]+$') { $end } else { "'" + ($end -replace "['\u2018-\u201b]", '$0$0') + "'" }
        [System.Management.Automation.CompletionResult]::new($typed, $_, 'ParameterValue', $_)
    }
}
