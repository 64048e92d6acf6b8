generator_environment = {'PYTHONDONTWRITEBYTECODE': '1'}

rule_table = custom_target(
  'rules',
  output: ['rule_table.c', 'rule_ids.h'],
  depfile: 'rules.d',
  depend_files: files('generate/c_source.py'),
  env: generator_environment,
  command: [python, files('generate/rules.py'), meson.project_source_root() / 'rules', '@OUTPUT@', '@DEPFILE@'],
)

format_tables = custom_target(
  'formats',
  output: 'format_tables.c',
  depfile: 'formats.d',
  depend_files: files('generate/c_source.py', 'generate/description.py'),
  env: generator_environment,
  command: [python, files('generate/formats.py'), meson.project_source_root() / 'schemas/formats', files('model/vocabulary.h'), '@OUTPUT@', '@DEPFILE@'],
)

sources = run_command('sh', '-c', 'find . -name "*.c" ! -path "./cli/*" | sort', check: true).stdout().split()
cli_sources = run_command('sh', '-c', 'find cli -name "*.c" | sort', check: true).stdout().split()

subdir('report')
subdir('parse/xml')

core_library = static_library('core', sources, rule_table, format_tables, report_assets, standard_entities, dependencies: libraries)
core = declare_dependency(
  link_whole: core_library,
  sources: rule_table[1],
  include_directories: '.',
  dependencies: libraries,
)
cli_sources = files(cli_sources)
