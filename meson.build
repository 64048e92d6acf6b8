project(
  'citevet',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'],
)

compiler = meson.get_compiler('c')
python = find_program('python3')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-D_FILE_OFFSET_BITS=64',
  '-DCITEVET_VERSION="@0@"'.format(meson.project_version()),
  compiler.get_supported_arguments(
    '-Wconversion',
    '-Wcast-qual',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
  ),
  language: 'c',
)

libraries = [
  dependency('jansson', version: '>=2.14'),
  dependency('libpcre2-8', version: '>=10.34'),
  dependency('libutf8proc'),
  dependency('libxml-2.0', include_type: 'system'),
  dependency('zlib'),
  dependency('iconv'),
  dependency('threads'),
]

yaz = dependency('yaz', required: get_option('marc8'), include_type: 'system')
if yaz.found()
  add_project_arguments('-DHAVE_YAZ', language: 'c')
  libraries += yaz
endif

subdir('src')
citevet = executable('citevet', cli_sources, dependencies: core, install: true)
subdir('tests')
