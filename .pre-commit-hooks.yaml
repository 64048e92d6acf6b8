# verbose shows warnings when a hook passes. require_serial keeps the files in one run, if they fit.
- id: citevet
  name: citevet
  description: Check citation data. Builds citevet on first use.
  entry: src/tools/package/pre-commit-hook
  language: script
  files: (?i)\.bib$
  require_serial: true
  verbose: true

- id: citevet-fix
  name: citevet --fix
  description: Apply the safe fixes to citation data, and check it. Builds citevet on first use.
  entry: src/tools/package/pre-commit-hook --fix
  language: script
  files: (?i)\.bib$
  require_serial: true
  verbose: true

- id: citevet-system
  name: citevet
  description: Check citation data with the citevet that is installed.
  entry: src/tools/package/pre-commit-hook --system
  language: script
  files: (?i)\.bib$
  require_serial: true
  verbose: true
