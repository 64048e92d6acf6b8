# libarchive, to read zip and tar, and the decompressors that it uses.
rows += {
  'bzip2': {
    'source': 'bzip2',
    'files': 'blocksort.c bzlib.c compress.c crctable.c decompress.c huffman.c randtable.c'.split(),
  },
  'liblzma': {
    'source': 'lzma',
    'files': '''src/liblzma/check/check.c src/liblzma/check/crc*_fast.c src/liblzma/check/crc*_table.c
      src/liblzma/check/sha256.c src/liblzma/common/*.c src/liblzma/delta/delta_common.c src/liblzma/*/*_decoder.c
      src/liblzma/lzma/lzma_encoder_presets.c src/liblzma/simple/simple_coder.c src/liblzma/simple/x86.c'''.split(),
    'without': '''hardware_cputhreads.c hardware_physmem.c outqueue.c stream_decoder_mt.c stream_encoder_mt.c
      filter_encoder.c string_conversion.c'''.split(),
    'includes': '''src/common src/liblzma/api src/liblzma/check src/liblzma/common src/liblzma/delta src/liblzma/lz
      src/liblzma/lzma src/liblzma/rangecoder src/liblzma/simple'''.split(),
    'have': '''CHECK_CRC32 CHECK_CRC64 CHECK_SHA256 DECODERS DECODER_DELTA DECODER_LZMA1 DECODER_LZMA2 DECODER_X86
      INTTYPES_H STDBOOL_H STDINT_H''',
    'defines': 'LZMA_API_STATIC TUKLIB_FAST_UNALIGNED_ACCESS',
  },
  'libzstd': {
    'source': 'zstd',
    'files': ['lib/common/*.c', 'lib/decompress/*.c'],
    'defines': 'ZSTD_DISABLE_ASM ZSTD_TRACE=0 ZSTD_LEGACY_SUPPORT=0',
  },
  'libarchive': {
    'source': 'archive',
    'files': '''libarchive/archive_acl.c libarchive/archive_check_magic.c libarchive/archive_cryptor.c
      libarchive/archive_entry.c libarchive/archive_entry_sparse.c libarchive/archive_entry_xattr.c
      libarchive/archive_hmac.c libarchive/archive_options.c libarchive/archive_ppmd8.c libarchive/archive_rb.c
      libarchive/archive_random.c
      libarchive/archive_read.c libarchive/archive_read_add_passphrase.c libarchive/archive_read_open_memory.c
      libarchive/archive_read_set_options.c libarchive/archive_read_support_filter_*zip*.c
      libarchive/archive_read_support_filter_xz.c libarchive/archive_read_support_filter_zstd.c
      libarchive/archive_read_support_format_empty.c libarchive/archive_read_support_format_raw.c
      libarchive/archive_read_support_format_tar.c libarchive/archive_read_support_format_zip.c
      libarchive/archive_string*.c libarchive/archive_util.c libarchive/archive_virtual.c
      libarchive/archive_windows.c'''.split(),
    'flags': [
      '-I' + meson.current_build_dir(),
      '-I' + sources / 'bzip2',
      '-I' + sources / 'iconv/support',
      '-I' + sources / 'lzma/src/liblzma/api',
      '-I' + sources / 'zlib',
      '-I' + sources / 'zstd/lib',
    ],
    'have': '''BZLIB_H CONFIG_H CTYPE_H DECL_INT32_MAX DECL_INT32_MIN DECL_INT64_MAX DECL_INT64_MIN DECL_INTMAX_MAX
      DECL_INTMAX_MIN DECL_SIZE_MAX DECL_SSIZE_MAX DECL_UINT32_MAX DECL_UINT64_MAX DECL_UINTMAX_MAX EILSEQ ERRNO_H
      FCNTL_H ICONV ICONV_H INTTYPES_H LIBBZ2 LIBLZMA LIBZ LIBZSTD LIMITS_H LOCALE_H LZMA_H MBRTOWC MEMMOVE STDARG_H
      STDINT_H STDLIB_H STRING_H SYS_STAT_H SYS_TYPES_H TIME_H UNISTD_H WCHAR_H WCHAR_T WCRTOMB WCSCPY WCSLEN WMEMCMP
      WMEMCPY WMEMMOVE ZLIB_H ZSTD_H ''' + (windows ? 'IO_H WINCRYPT_H' : 'FCNTL LANGINFO_H NL_LANGINFO PTHREAD_H SYS_TIME_H'),
    'defines': 'ICONV_CONST= LZMA_API_STATIC ' + {
      'windows': 'uid_t=short gid_t=short id_t=short',
      'darwin': 'HAVE_ARC4RANDOM_BUF',
    }.get(system, ''),
    'headers': ['libarchive/archive.h', 'libarchive/archive_entry.h'],
    'public': 'LIBARCHIVE_STATIC',
    'links': ['-lbzip2', '-llzma', '-lzstd', '-lzlib', '-liconv'],
    'small': true,
  },
}
configure_file(output: 'config.h', configuration: {'__LIBARCHIVE_CONFIG_H_INCLUDED': 1})
