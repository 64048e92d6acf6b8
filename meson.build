project(
  'citevet',
  'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'buildtype=release', 'b_lto=true', 'warning_level=2'],
)

compiler = meson.get_compiler('c')
system = host_machine.system()
python = find_program('python3')
list_files = [python, files('src/tools/generate/sources.py')]

add_project_arguments(
  '-D_GNU_SOURCE',
  '-D_DARWIN_C_SOURCE',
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
  system == 'wasi' ? [] : dependency('threads'),
]

# These bring many others with them, which would take longer to load than a small file takes to
# check. See src/os/library.h. The number is that of the interface, as in the library's file name.
loaded_on_use = [
  # name, number, pkg-config's name, option
  ['yaz', 5, 'yaz', 'marc8'],
  ['curl', 4, 'libcurl', 'http'],
  ['sqlite3', 0, 'sqlite3', 'sqlite'],
  ['archive', 13, 'libarchive', 'archives'],
  ['yaml-0', 2, 'yaml-0.1', 'yaml'],
]
library_file = system == 'darwin' ? 'lib@0@.@1@.dylib' : 'lib@0@.so.@1@'
libraries_found = configuration_data()
are_linked = get_option('static') or system == 'windows'
libraries_found.set('LIBRARIES_ARE_LINKED', are_linked)
foreach row : loaded_on_use
  found = dependency(row[2], required: get_option(row[3]), include_type: 'system', kwargs: linking)
  if found.found()
    # macOS looks for a bare name in its own folders, and not in Homebrew's.
    folder = system == 'darwin' ? found.get_variable(pkgconfig: 'libdir', default_value: '/usr/lib') + '/' : ''
    libraries_found.set_quoted(row[0].to_upper().underscorify() + '_LIBRARY', folder + library_file.format(row[0], row[1]))
    libraries += are_linked ? found : found.partial_dependency(compile_args: true)
  endif
endforeach
if not are_linked
  libraries += compiler.find_library('dl', required: false)
endif
configure_file(output: 'libraries.h', configuration: libraries_found)

subdir('src')

citevet = executable(
  'citevet',
  cli_sources,
  # zig cannot read the archive that meson makes of these for Linux.
  objects: core_library.extract_all_objects(recursive: false),
  dependencies: core_needs,
  link_args: system == 'windows' ? [meson.current_source_dir() / 'src/os/windows/citevet.manifest'] : [],
  install: true,
)

# There is no archive of it, since an archive cannot hide the names that have no prefix.
libcitevet = []
if get_option('library') and not get_option('static')
  # The file has the release's version. The soname stays while the header is only added to.
  libcitevet = shared_library(
    'citevet',
    dependencies: core,
    version: meson.project_version(),
    soversion: '0',
    install: true,
  )
  install_headers('src/api/citevet.h')
  import('pkgconfig').generate(libcitevet, description: 'Checks citation data')
endif

data = get_option('datadir')
install_man('docs/citevet.1')
install_subdir('schemas', install_dir: data / 'citevet', exclude_directories: 'formats')
install_subdir('rules/packs', install_dir: data / 'citevet')
install_data('src/cli/completions/citevet.bash', rename: 'citevet', install_dir: data / 'bash-completion/completions')
install_data('src/cli/completions/_citevet', install_dir: data / 'zsh/site-functions')
install_data('src/cli/completions/citevet.fish', install_dir: data / 'fish/vendor_completions.d')

subdir('tests')
