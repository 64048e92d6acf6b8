generator_environment = {'PYTHONDONTWRITEBYTECODE': '1'}
c_source = files('tools/generate/c_source.py')

rule_table = custom_target(
  'rules',
  output: ['rule_table.c', 'rule_ids.h'],
  depfile: 'rules.d',
  depend_files: c_source,
  env: generator_environment,
  command: [python, files('tools/generate/rules.py'), meson.project_source_root() / 'rules', '@OUTPUT@', '@DEPFILE@'],
)

check_table = custom_target(
  'checks',
  output: 'check_table.c',
  depfile: 'checks.d',
  depend_files: c_source,
  env: generator_environment,
  command: [python, files('tools/generate/checks.py'), meson.current_source_dir() / 'check', '@OUTPUT@', '@DEPFILE@'],
)

format_tables = custom_target(
  'formats',
  output: 'format_tables.c',
  depfile: 'formats.d',
  depend_files: [c_source, files('tools/generate/constraints.py', 'tools/generate/description.py', 'tools/generate/validation.py')],
  env: generator_environment,
  command: [python, files('tools/generate/formats.py'), meson.project_source_root() / 'schemas/formats', files('model/vocabulary.h'), '@OUTPUT@', '@DEPFILE@'],
)

report_assets = custom_target(
  'page',
  input: [
    'report/page/page.html',
    'report/page/page.css',
    'report/page/report.css',
    # Each script stands after those that it imports.
    'report/page/dom.js',
    'report/page/data.js',
    'report/page/view.js',
    'report/page/narrow.js',
    'report/page/explain.js',
    'report/page/cards.js',
    'report/page/charts.js',
    'report/page/worklist.js',
    'report/page/overview.js',
    'report/page/page.js',
  ],
  output: 'page_text.c',
  depend_files: c_source,
  env: generator_environment,
  command: [python, files('tools/generate/page.py'), '@INPUT@', '@OUTPUT@'],
)

standard_entities = custom_target(
  'standard-entities',
  output: 'standard_entities.c',
  command: [python, files('tools/generate/standard_entities.py'), '@OUTPUT@'],
)

# Every C file is built. ./dev configures again when one is added or removed.
sources = []
cli_sources = []
all_sources = run_command(list_files, meson.current_source_dir(), '**/*.c', check: true).stdout().split()
foreach source : all_sources
  if source.startswith('os/')
    # A file in the system's own folder takes the place of POSIX's.
    own = 'os' / system / source.split('/')[-1]
    if source == own or (source.startswith('os/posix/') and own not in all_sources)
      sources += source
    endif
  elif source.startswith('cli/')
    cli_sources += files(source)
  else
    sources += source
  endif
endforeach

core_library = static_library('core', sources, rule_table, check_table, format_tables, report_assets, standard_entities, dependencies: libraries, include_directories: '..', gnu_symbol_visibility: 'hidden')
core_needs = declare_dependency(
  sources: rule_table[1],
  include_directories: ['.', '..'],
  dependencies: libraries,
)
core = declare_dependency(link_whole: core_library, dependencies: core_needs)
