project(
  'citevet',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'buildtype=release', 'b_lto=true', 'warning_level=2'],
)

compiler = meson.get_compiler('c')
python = find_program('python3')
list_files = [python, files('src/tools/generate/sources.py')]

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

# gcc would clear each new field with a slow `rep stos`. clang-tidy does not know the option.
if get_option('b_lto')
  add_project_arguments(compiler.get_supported_arguments('-mstringop-strategy=libcall'), language: 'c')
endif

if get_option('fuzzing')
  add_project_arguments('-fsanitize=fuzzer-no-link', '-DCITEVET_FUZZING', language: 'c')
endif

linking = get_option('static') ? {'static': true} : {}
libraries = [
  dependency('jansson', version: '>=2.13', kwargs: linking),
  dependency('libpcre2-8', version: '>=10.34', kwargs: linking),
  dependency('libutf8proc', kwargs: linking),
  dependency('libxml-2.0', include_type: 'system', kwargs: linking),
  dependency('zlib', kwargs: linking),
  dependency('iconv'),
  dependency('threads'),
]

yaz = dependency('yaz', required: get_option('marc8'), include_type: 'system')
if yaz.found()
  add_project_arguments('-DHAVE_YAZ', language: 'c')
  # The shared library loads twenty others, which would take longer than checking a small file.
  # The archive adds only the character tables.
  archive = compiler.find_library('yaz', static: true, required: false)
  libraries = (archive.found() ? [archive, yaz.partial_dependency(compile_args: true)] : [yaz]) + libraries
endif

subdir('src')

citevet = executable(
  'citevet',
  cli_sources,
  dependencies: core,
  # libxml2's archive may need ICU, which is C++.
  link_args: get_option('static') ? ['-static', '-Wl,--start-group', '-lstdc++', '-lm'] : [],
  install: true,
)

data = get_option('datadir')
install_man('docs/citevet.1')
install_subdir('schemas', install_dir: data / 'citevet', exclude_directories: 'formats')
install_subdir('rules/packs', install_dir: data / 'citevet')
install_data('src/cli/completions/citevet.bash', rename: 'citevet', install_dir: data / 'bash-completion/completions')
install_data('src/cli/completions/_citevet', install_dir: data / 'zsh/site-functions')
install_data('src/cli/completions/citevet.fish', install_dir: data / 'fish/vendor_completions.d')

subdir('tests')
