# Tests are found by name, so that none can be left out of a list.
find = [list_files, meson.current_source_dir()]

unit_tests = []
check = dependency('check', required: get_option('tests'), include_type: 'system')
if check.found()
  foreach source : run_command(find, 'unit/test_*.c', check: true).stdout().split()
    name = source.substring(10, -2)
    program = executable(
      'test_' + name,
      source,
      'unit/support.c',
      dependencies: [core, check],
      build_by_default: false,
    )
    # Those in "threads" are repeated under ThreadSanitizer.
    test(name, program, suite: name.endswith('_threads') ? 'threads' : 'unit', timeout: 300)
    unit_tests += program
  endforeach
endif

# A test file is in the suite "e2e", unless it is named here or its name starts with "release".
suites = {
  # These spend their time in other programs, so they are not repeated under the sanitizers.
  'corpus_fixes': 'clients',
  'delivery': 'clients',
  'editors': 'clients',
  'biblatex': 'clients',
  'fix_memory': 'clients',
  'fix_oracle': 'clients',
  'growth': 'clients',
  'html': 'clients',
  'spreadsheet': 'clients',
  'yaml_oracles': 'clients',
  'library': 'clients',
  'typesetters': 'clients',
  # These read outside files, which take too long for a quick run.
  'corpus': 'corpus',
  'real_manuscripts': 'corpus',
  'corpus_deposits': 'corpus',
  'recorded_replies': 'corpus',
  'corpus_exports': 'corpus',
  # These are repeated under ThreadSanitizer.
  'cuts': 'threads',
  'jobs': 'threads',
  'lsp_verify': 'threads',
}

pytest = find_program('pytest-3', 'pytest', required: get_option('tests'))
if pytest.found()
  foreach source : run_command(find, 'e2e/test_*.py', check: true).stdout().split()
    name = source.substring(9, -3)
    test(
      name,
      pytest,
      args: ['-q', '-p', 'no:cacheprovider', files(source)],
      env: {'CITEVET': citevet.full_path(), 'CITEVET_REGISTRY_MIRROR': 'none', 'PYTHONDONTWRITEBYTECODE': '1'},
      depends: [citevet, name == 'library' ? libcitevet : []],
      suite: suites.get(name, name.startswith('release_') ? 'release' : 'e2e'),
      priority: name in suites ? 1 : 0,
      timeout: 1200,
    )
  endforeach
endif

# Without the option they are only compiled, for the linters.
fuzzers = []
foreach name : ['fixer', 'framing', 'manuscript', 'reader', 'reply', 'values']
  fuzzers += build_target(
    'fuzz_' + name,
    'fuzz' / name + '.c',
    'fuzz/support.c',
    target_type: get_option('fuzzing') ? 'executable' : 'static_library',
    dependencies: get_option('fuzzing') ? core : core.partial_dependency(compile_args: true, includes: true, sources: true),
    link_args: '-fsanitize=fuzzer',
    build_by_default: false,
  )
endforeach
alias_target('fuzzers', fuzzers)
alias_target('everything', citevet, fuzzers, unit_tests)
