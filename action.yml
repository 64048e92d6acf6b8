name: citevet
description: Check BibTeX, Crossref, DataCite, MARC, RIS and other citation data.
branding:
  icon: book-open
  color: green

inputs:
  paths:
    description: The files, folders or patterns to check, one on each line.
    default: .
  fail-on:
    description: error, warning, note or never. Left out, the configuration decides.
    default: ""
  baseline:
    description: A file of accepted findings, written by --write-baseline.
    default: ""
  verify:
    description: true to ask Crossref and other registries whether each reference is real and right.
    default: "false"
  sarif:
    description: Where to write a SARIF report for code scanning.
    default: ""
  args:
    description: Further options, separated by white space.
    default: ""

runs:
  using: composite
  steps:
    # Inputs arrive through the environment, so that the shell never reads them as code.
    - shell: bash
      env:
        CITEVET_REPOSITORY: ${{ github.action_repository }}
        CITEVET_REF: ${{ github.action_ref }}
        CITEVET_PATHS: ${{ inputs.paths }}
        CITEVET_FAIL_ON: ${{ inputs.fail-on }}
        CITEVET_BASELINE: ${{ inputs.baseline }}
        CITEVET_VERIFY: ${{ inputs.verify }}
        CITEVET_SARIF: ${{ inputs.sarif }}
        CITEVET_ARGS: ${{ inputs.args }}
      run: '"$GITHUB_ACTION_PATH/src/tools/package/github-action"'
