# Completion for ladder in fish. Add to config.fish: ladder completion fish | source
function __ladder_complete
    ladder __complete (commandline --cut-at-cursor --current-process | string collect) 2>/dev/null
    or __fish_complete_path (commandline --cut-at-cursor --current-token)
end
complete --command ladder --no-files --arguments '(__ladder_complete)'
