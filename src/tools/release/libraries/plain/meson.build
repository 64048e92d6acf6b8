# The libraries that need a few macros at most.
here = '-I' + meson.current_build_dir()
includedir = get_option('includedir')

configure_file(
  input: sources / 'jansson/src/jansson_config.h.in',
  output: 'jansson_config.h',
  format: 'cmake@',
  configuration: {
    'json_inline': 'inline',
    'json_have_long_long': 1,
    'json_have_localeconv': 0,
    'json_have_atomic_builtins': 1,
    'json_have_sync_builtins': 1,
    'var': '',
  },
  install_dir: includedir,
)
configure_file(output: 'jansson_private_config.h', configuration: {})
configure_file(input: sources / 'pcre2/src/pcre2.h.generic', output: 'pcre2.h', copy: true, install_dir: includedir)
pcre2_tables = configure_file(input: sources / 'pcre2/src/pcre2_chartables.c.dist', output: 'chartables.c', copy: true)

# Compiled patterns need memory that is writable and executable, which Apple's processors refuse.
compiles_patterns = system in ['linux', 'windows']

rows += {
  'zlib': {
    'source': 'zlib',
    'files': ['adler32.c', 'crc32.c', 'inf*.c', 'zutil.c'],
    'headers': ['zlib.h', 'zconf.h'],
  },
  'jansson': {
    'source': 'jansson',
    'files': ['src/*.c'],
    'flags': [here],
    'have': 'STDINT_H ATOMIC_BUILTINS UNISTD_H SYS_TYPES_H SYS_TIME_H GETTIMEOFDAY SCHED_H',
    'headers': ['src/jansson.h'],
  },
  'libpcre2-8': {
    'source': 'pcre2',
    'files': ['src/pcre2_*.c'],
    'without': [
      'pcre2_dftables.c', 'pcre2_fuzzsupport.c', 'pcre2_jit_match.c', 'pcre2_jit_misc.c',
      'pcre2_jit_test.c', 'pcre2_printint.c', 'pcre2_ucptables.c', 'pcre2_dfa_match.c',
    ],
    'generated': [pcre2_tables],
    'flags': [here, '-include', sources / 'pcre2/src/config.h.generic'],
    'includes': ['src'],
    'have': 'MEMMOVE',
    'defines': 'PCRE2_CODE_UNIT_WIDTH=8 SUPPORT_UNICODE' + (compiles_patterns ? ' SUPPORT_JIT' : ''),
    'public': 'PCRE2_STATIC',
  },
  'libutf8proc': {
    'source': 'utf8proc',
    'files': ['utf8proc.c'],
    'headers': ['utf8proc.h'],
    'public': 'UTF8PROC_STATIC',
  },
  'yaml-0.1': {
    'source': 'yaml',
    'files': ['src/*.c'],
    'without': ['dumper.c', 'emitter.c', 'writer.c'],
    'includes': ['include'],
    'defines': 'YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5 YAML_VERSION_STRING="0.2.5"',
    'headers': ['include/yaml.h'],
    'public': 'YAML_DECLARE_STATIC',
  },
  # GNU libiconv, which Debian has only inside this package. It gives every system the same encodings.
  'iconv': {
    'source': 'iconv',
    'files': ['deps/libiconv/lib/iconv.c', 'support/localcharset.c'],
    'includes': ['support'],
    'defines': 'ICONV_CONST= ENABLE_EXTRA=1',
    'headers': ['support/iconv.h'],
    'header_folder': 'gnu', # beside the others it would be searched after the C library's
  },
  'yaz': {
    'source': 'yaz',
    'files': '''src/advancegreek.c src/errno.c src/iconv_*.c src/iso5426.c src/iso5428.c src/marc8.c src/marc8r.c
      src/matchstr.c src/siconv.c src/snprintf.c src/ucs4.c src/utf8.c'''.split(),
    'includes': ['src'],
    # Its own allocator would bring the whole of its logging along.
    'flags': ['-include', 'stdlib.h', '-include', 'errno.h', '-DXMALLOC_H', '-Dxmalloc=malloc', '-Dxfree=free'],
    'have': 'WCHAR_H',
    'headers': ['src/yaz/*.h'],
    'header_folder': 'yaz',
    'small': true,
  },
}

if not web
  rows += {
    'sqlite3': {
      'source': 'sqlite3',
      'files': ['sqlite3.c'],
      'have': 'USLEEP',
      'defines': 'SQLITE_OMIT_LOAD_EXTENSION SQLITE_OMIT_DEPRECATED SQLITE_DEFAULT_MEMSTATUS=0 SQLITE_ENABLE_LOCKING_STYLE=0 SQLITE_WITHOUT_ZONEMALLOC',
      'headers': ['sqlite3.h'],
      'small': true,
    },
  }
endif
