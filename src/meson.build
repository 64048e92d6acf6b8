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

modules = {
  'base': [
    'arena', 'buffer', 'classes', 'hash', 'list', 'memory', 'nearest', 'path', 'pattern', 'scan',
    'slice', 'table', 'utf8',
  ],
  'check': [
    'data_model', 'date_catalogue', 'date_instant', 'date_sense', 'dates', 'doi', 'doubled',
    'duplicates', 'flaws', 'house', 'identifier', 'key', 'label', 'language', 'likeness', 'marc',
    'misplaced', 'month', 'name', 'name_list', 'pages', 'pages_form', 'placeholder',
    'prose_numbers', 'prose_pages', 'record_keys', 'references', 'repeated_values', 'repeats',
    'required', 'run', 'standard_numbers', 'statement', 'tex', 'tex_capitals', 'text',
    'text_accents', 'text_encoding', 'text_invisible', 'text_markup', 'url', 'volume',
  ],
  'engine': [
    'baseline', 'cited', 'engine', 'ignore', 'job', 'mentions', 'plan', 'recognise', 'replace',
    'stages', 'walk',
  ],
  'engine/config': [
    'config', 'json_file', 'levels', 'names', 'pack', 'project',
  ],
  'engine/fix': [
    'draft', 'edits', 'fixer', 'patch',
  ],
  'input': [
    'bytes', 'encoding', 'input', 'locate',
  ],
  'lsp': [
    'actions', 'check', 'client', 'decode', 'diagnostic', 'edit', 'framing', 'hover', 'publish',
    'rpc', 'scope', 'server', 'session', 'shapes', 'sync', 'text', 'uri', 'watch', 'workspace',
  ],
  'model': [
    'batch', 'diagnose', 'field', 'finding', 'fingerprint', 'format', 'record', 'rule', 'settings',
  ],
  'parse': [
    'builder', 'lines', 'syntax',
  ],
  'parse/bibtex': [
    'claims', 'edit', 'entry', 'file', 'keys', 'links', 'macros', 'mistakes', 'parser', 'reader',
    'token', 'value',
  ],
  'parse/json': [
    'edit', 'reader', 'recover', 'stream', 'token', 'value',
  ],
  'parse/marc': [
    'assembler', 'edit', 'frame', 'iso2709', 'json', 'marc8', 'mnemonics', 'mrk', 'survey', 'text',
  ],
  'parse/tagged': [
    'layout', 'parser', 'reader',
  ],
  'parse/xml': [
    'edit', 'element', 'entities', 'fault', 'lenders', 'library', 'marcxml', 'parser', 'reader',
    'record', 'schema', 'stream', 'text', 'validator',
  ],
  'report': [
    'catalogue', 'dump', 'emit', 'github', 'gitlab', 'html', 'jsonl', 'pretty', 'report',
    'repository', 'sarif', 'sarif_objects', 'snippet', 'statistics', 'terminal', 'text',
  ],
  'value': [
    'date', 'date_notation', 'date_prose', 'doi', 'fold', 'given_names', 'identifier',
    'isbn_ranges', 'language', 'language_table', 'mark', 'markup', 'mojibake', 'name', 'pages',
    'people', 'spelling', 'standard_number', 'tex',
  ],
}
sources = []
foreach folder, names : modules
  foreach name : names
    sources += folder / name + '.c'
  endforeach
endforeach

cli_sources = files(
  'cli/about.c', 'cli/check.c', 'cli/fix.c', 'cli/main.c', 'cli/options.c', 'cli/outputs.c',
  'cli/overwrite.c', 'cli/summary.c', 'cli/terminal.c',
)

subdir('report')
subdir('parse/xml')

core_library = static_library('core', sources, rule_table, format_tables, report_assets, standard_entities, dependencies: libraries)
core = declare_dependency(
  link_whole: core_library,
  sources: rule_table[1],
  include_directories: '.',
  dependencies: libraries,
)
