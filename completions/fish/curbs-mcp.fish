complete -c curbs-mcp -s h -l help -d 'Print help (see more with \'--help\')'
complete -c curbs-mcp -s V -l version -d 'Print version'
