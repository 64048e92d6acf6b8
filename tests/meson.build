check = dependency('check', required: get_option('tests'), include_type: 'system')
if check.found()
  foreach source : run_command('sh', '-c', 'ls unit/test_*.c', check: true).stdout().split()
    name = source.substring(10, -2)
    suite = executable('test_' + name, source, 'unit/support.c', dependencies: [core, check], build_by_default: false)
    test(name, suite, suite: 'unit', timeout: 300)
  endforeach
endif

pytest = find_program('pytest-3', 'pytest', required: get_option('tests'))
if pytest.found()
  foreach source : run_command('sh', '-c', 'ls e2e/test_*.py', check: true).stdout().split()
    test(
      source.substring(9, -3),
      pytest,
      args: ['-q', '-p', 'no:cacheprovider', files(source)],
      env: {'CITEVET': citevet.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'},
      depends: citevet,
      suite: 'e2e',
      timeout: 900,
    )
  endforeach
endif

if get_option('fuzzing')
  fuzzers = []
  foreach name : ['reader', 'values', 'fixer', 'framing']
    fuzzers += executable('fuzz_' + name, 'fuzz' / name + '.c', 'fuzz/support.c', dependencies: core, link_args: '-fsanitize=fuzzer')
  endforeach
  alias_target('fuzzers', fuzzers)
endif
