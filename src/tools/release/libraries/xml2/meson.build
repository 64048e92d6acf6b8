features = configuration_data({
  'VERSION': '2.9.14',
  'LIBXML_VERSION_NUMBER': 20914,
  'LIBXML_VERSION_EXTRA': '',
  'MODULE_EXTENSION': '',
})
features.set10('WITH_THREADS', not web)
foreach name : 'CATALOG HTML ICONV OUTPUT PATTERN PUSH READER REGEXPS SAX1 SCHEMAS TREE VALID XPATH'.split()
  features.set('WITH_' + name, 1)
endforeach
foreach name : '''C14N DEBUG DOCB FTP HTTP ICU ISO8859X LEGACY LZMA MEM_DEBUG MODULES RUN_DEBUG SCHEMATRON
    THREAD_ALLOC TRIO WRITER XINCLUDE XPTR ZLIB'''.split()
  features.set('WITH_' + name, 0)
endforeach
threads = {'windows': 'WIN32_THREADS', 'wasi': ''}.get(system, 'PTHREAD_H')
subdir('libxml')
configure_file(output: 'config.h', configuration: {})

rows += {
  'libxml-2.0': {
    'source': 'xml2',
    'files': '''HTMLparser.c HTMLtree.c SAX2.c buf.c catalog.c chvalid.c dict.c encoding.c entities.c error.c
      globals.c hash.c list.c parser.c parserInternals.c pattern.c relaxng.c threads.c tree.c uri.c valid.c
      xmlIO.c xmlmemory.c xmlreader.c xmlregexp.c xmlsave.c xmlschemas*.c xmlstring.c xmlunicode.c xpath.c'''.split(),
    'flags': ['-I' + meson.current_build_dir(), '-I' + sources / 'iconv/support'],
    'includes': ['include'],
    'have': '''CTYPE_H ERRNO_H FCNTL_H FLOAT_H INTTYPES_H LIMITS_H MATH_H RAND SRAND STAT STDARG_H STDINT_H STDLIB_H
      STRING_H SYS_STAT_H SYS_TYPES_H TIME TIME_H UNISTD_H VA_COPY ''' + threads,
    'defines': 'ICONV_CONST= _REENTRANT',
    'headers': ['include/libxml/*.h'],
    'header_folder': 'libxml',
    'public': 'LIBXML_STATIC',
    'links': ['-liconv'],
  },
}
