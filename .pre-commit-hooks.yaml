# verbose shows warnings when a hook passes. require_serial keeps the files in one run, if they fit.
- id: citevet
  name: citevet
  description: Check citation data. Builds citevet on first use.
  entry: src/tools/package/pre-commit-hook --changed
  language: script
  files: &files (?i)\.(bib|bbl|cff|ya?ml|tex|ltx|rnw|md|markdown|qmd|rmd|typ)$
  require_serial: true
  verbose: true

- id: citevet-fix
  name: citevet --fix
  description: Apply the safe fixes to citation data, and check it. Builds citevet on first use.
  entry: src/tools/package/pre-commit-hook --changed --fix
  language: script
  files: *files
  require_serial: true
  verbose: true

- id: citevet-system
  name: citevet
  description: Check citation data with the citevet that is installed.
  entry: src/tools/package/pre-commit-hook --system --changed
  language: script
  files: *files
  require_serial: true
  verbose: true

- id: citevet-paper
  name: citevet --papers
  description: Check the manuscripts that a commit changes, and the entries that they cite. Builds citevet on first use.
  entry: src/tools/package/pre-commit-hook --changed --papers
  language: script
  files: &papers (?i)\.(bib|bbl|json|ris|ya?ml|tex|ltx|rnw|sty|cls|md|markdown|qmd|rmd|typ)$
  require_serial: true
  verbose: true

# pre-commit installs this repository's pyproject.toml, which requires the wheel of this version.
- id: citevet-wheel
  name: citevet
  description: Check citation data, on any system and with no compiler.
  entry: python -I -m citevet._hook citevet --changed
  language: python
  files: *files
  require_serial: true
  verbose: true

- id: citevet-wheel-paper
  name: citevet --papers
  description: Check the manuscripts that a commit changes, on any system and with no compiler.
  entry: python -I -m citevet._hook citevet --papers
  language: python
  files: *papers
  require_serial: true
  verbose: true
