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

# These bring many others with them, which would take longer to load than a small file takes to
# check. See src/os/library.h. The number is that of the interface, as in the library's file name.
loaded_on_use = [
  # name, number, pkg-config's name, option, a function
  ['yaz', 5, 'yaz', 'marc8', 'yaz_marc8_42_conv'],
  ['curl', 4, 'libcurl', 'http', 'curl_easy_init'],
  ['sqlite3', 0, 'sqlite3', 'sqlite', 'sqlite3_open'],
]
library_file = host_machine.system() == 'darwin' ? 'lib@0@.@1@.dylib' : 'lib@0@.so.@1@'
libraries_found = configuration_data()
libraries_found.set('LIBRARIES_ARE_LINKED', get_option('static'))
foreach row : loaded_on_use
  found = dependency(row[2], required: get_option(row[3]), include_type: 'system')
  parts = [found.partial_dependency(compile_args: true)]
  if found.found() and get_option('static')
    # Its archive must link, alone or with all that it depends on. Few systems have all of libcurl's.
    probe = 'char @0@(void); int main(void) { return @0@(); }'.format(row[4])
    archives = [compiler.find_library(row[0], static: true, required: false)]
    if not compiler.links(probe, dependencies: archives, args: ['-static', '-lm'])
      archives = [dependency(row[2], static: true, include_type: 'system')]
    endif
    parts += archives
    if not compiler.links(probe, dependencies: archives, args: ['-static', '-lm'], name: row[0])
      assert(not get_option(row[3]).enabled(), row[2] + ' cannot be linked statically here')
      continue
    endif
  endif
  if found.found()
    libraries_found.set_quoted(row[0].to_upper() + '_LIBRARY', library_file.format(row[0], row[1]))
    libraries = parts + libraries
  endif
endforeach
libraries += compiler.find_library('dl', required: false)
configure_file(output: 'libraries.h', configuration: libraries_found)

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
