# Builds the libraries of a released program as archives, with only the parts that citevet uses.
# Their own build systems would spend minutes, for each target, on questions whose answers are here.
project('citevet-libraries', 'c', version: '1', default_options: ['optimization=2', 'debug=false', 'warning_level=0'])

sources = get_option('sources')
system = host_machine.system()
windows = system == 'windows'
web = system == 'wasi'
list_files = [find_program('python3'), files('../../generate/sources.py')]
add_project_arguments('-w', '-D_GNU_SOURCE', '-D_FILE_OFFSET_BITS=64', '-DNDEBUG', language: 'c')

# Each library's file adds a row, under its name for pkg-config:
#   source, files   its folder, and patterns for the C files in that; `without` leaves some out
#   generated       further C files
#   includes        folders in its source
#   have, defines   macros, the first without their HAVE_
#   headers         what users include; `header_folder` is where they go
#   public          macros that users need too
#   requires, links the libraries of ours, and of the system, that it needs
#   small           whether size matters more than speed
rows = {}
subdir('plain')
subdir('xml2')
if not web
  subdir('archive')
  subdir('curl')
endif

foreach name, row : rows
  folder = sources / row['source']
  files = row.get('generated', [])
  foreach file : run_command(list_files, folder, row['files'], check: true).stdout().split()
    if file.split('/')[-1] not in row.get('without', [])
      files += folder / file
    endif
  endforeach
  arguments = row.get('flags', [])
  public = []
  foreach include : row.get('includes', [])
    arguments += '-I' + folder / include
  endforeach
  foreach macro : row.get('have', '').split()
    arguments += '-DHAVE_@0@=1'.format(macro)
  endforeach
  foreach macro : row.get('defines', '').split()
    arguments += '-D' + macro
  endforeach
  foreach macro : row.get('public', '').split()
    public += '-D' + macro
  endforeach
  archive = static_library(
    row['source'],
    files,
    c_args: arguments + public,
    override_options: row.get('small', false) ? ['optimization=s'] : [],
    install: true,
  )
  foreach header : row.get('headers', [])
    foreach file : run_command(list_files, folder, header, check: true).stdout().split()
      install_headers(folder / file, subdir: row.get('header_folder', ''))
    endforeach
  endforeach
  import('pkgconfig').generate(
    archive,
    name: name,
    filebase: name,
    version: run_command('sed', 's/^.*://', folder + '.version', check: true).stdout().strip(),
    libraries: row.get('links', []),
    extra_cflags: public,
  )
endforeach
