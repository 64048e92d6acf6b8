# fish completion for citevet

function __citevet_rules
    citevet --no-config --list-rules 2>/dev/null | string replace -r ' +\S+ +' \t
end

function __citevet_formats
    citevet --list-formats 2>/dev/null | string replace -r ' +' \t
end

complete -c citevet -l select -x -a '(__fish_complete_list , __citevet_rules)' -d 'Run only these rules or families'
complete -c citevet -l ignore -x -a '(__fish_complete_list , __citevet_rules)' -d 'Leave out these rules or families'
complete -c citevet -l pedantic -d 'Also run the notes'
complete -c citevet -l fail-on -x -a 'error warning note never' -d 'Lowest level that fails the run'
complete -c citevet -l rules -r -d 'Add a rule pack'
complete -c citevet -l cited -r -d 'Compare keys with an .aux, .bcf or .tex file'
complete -c citevet -l verify -d 'Ask the registries about each reference'
complete -c citevet -l against -r -d 'Compare each reference with a file, folder or index'
complete -c citevet -l write-index -r -d 'Put the records into an index'
complete -c citevet -l schema -r -d 'Validate XML against an XSD'
complete -c citevet -l config -r -d 'Use this configuration'
complete -c citevet -l no-config -d 'Use no configuration file'
complete -c citevet -l from -x -a '(__citevet_formats)' -d 'Read this format'
complete -c citevet -l encoding -x -a 'utf-8 utf-16le utf-16be windows-1252 iso-8859-1 macintosh' -d 'Read this encoding'
complete -c citevet -l dialect -x -a 'bibtex biblatex marc21 unimarc invenio' -d 'Read this dialect'
complete -c citevet -l stdin-name -r -d 'Treat standard input as this file'
complete -c citevet -l papers -d 'Check the manuscripts that the paths belong to'
complete -c citevet -l changed -d 'Pass over documents, unless they are configured as cited'
complete -c citevet -l together -d 'Check the files as one collection'
complete -c citevet -l together-with -r -d 'The same, beside the files in this list'
complete -c citevet -s f -l format -x -a 'text pretty jsonl sarif github gitlab html csv summary duplicates' -d 'Output format'
complete -c citevet -s o -l output -r -d 'Write the findings to this file'
complete -c citevet -l report -x -d 'Also write this report: FORMAT=FILE'
complete -c citevet -l statistics -d 'Count the findings by rule'
complete -c citevet -l dump -d 'Write the parsed records'
complete -c citevet -l baseline -r -d 'Report only what is not in this file'
complete -c citevet -l write-baseline -r -d 'Accept the findings of today'
complete -c citevet -l color -x -a 'auto always never' -d 'When to use colour'
complete -c citevet -s q -l quiet -d 'Write no summary or progress'
complete -c citevet -s v -l verbose -d 'Show all findings, and what was passed over or not verified'
complete -c citevet -l fix -d 'Apply the safe fixes'
complete -c citevet -l diff -d 'Print the fixes as a patch'
complete -c citevet -l unsafe -d 'Include the fixes that may change the meaning'
complete -c citevet -l explain -x -a '(__citevet_rules)' -d 'Describe a rule'
complete -c citevet -l list-rules -d 'List the rules'
complete -c citevet -l list-formats -d 'List the input formats'
complete -c citevet -l lsp -d 'Run as a language server'
complete -c citevet -s j -l jobs -x -d 'Number of threads'
complete -c citevet -s h -l help -d 'Show help'
complete -c citevet -s V -l version -d 'Show the version'
