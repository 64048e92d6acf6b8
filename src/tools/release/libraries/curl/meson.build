# libcurl for HTTP alone. Its TLS is the system's on Windows, and Mbed TLS elsewhere.
curl = {
  'source': 'curl',
  'files': ['lib/*.c', 'lib/vauth/*.c', 'lib/vquic/vquic.c', 'lib/vtls/*.c'],
  'flags': ['-I' + meson.current_build_dir(), '-I' + sources / 'zlib', '-I' + sources / 'mbedtls/include'],
  'includes': ['include', 'lib'],
  'have': 'LIBZ ZLIB_H',
  'defines': 'BUILDING_LIBCURL HTTP_ONLY CURL_DISABLE_NTLM CURL_DISABLE_NETRC CURL_DISABLE_DOH ENABLE_IPV6',
  'headers': ['include/curl/*.h'],
  'header_folder': 'curl',
  'public': 'CURL_STATICLIB',
  'small': true,
}

if windows
  # It has a configuration of its own for Windows.
  curl += {
    'defines': curl['defines'] + ' USE_SCHANNEL USE_WINDOWS_SSPI',
    'links': ['-lzlib', '-lws2_32', '-lcrypt32', '-lbcrypt', '-ladvapi32'],
  }
else
  configure_file(
    output: 'curl_config.h',
    configuration: {
      'OS': '"@0@"'.format(system),
      'SIZEOF_INT': 4,
      'SIZEOF_LONG': 8,
      'SIZEOF_OFF_T': 8,
      'SIZEOF_CURL_OFF_T': 8,
      'SIZEOF_SIZE_T': 8,
      'SIZEOF_TIME_T': 8,
      'RECV_TYPE_ARG1': 'int',
      'RECV_TYPE_ARG2': 'void *',
      'RECV_TYPE_ARG3': 'size_t',
      'RECV_TYPE_ARG4': 'int',
      'RECV_TYPE_RETV': 'ssize_t',
      'SEND_QUAL_ARG2': 'const',
      'SEND_TYPE_ARG1': 'int',
      'SEND_TYPE_ARG2': 'void *',
      'SEND_TYPE_ARG3': 'size_t',
      'SEND_TYPE_ARG4': 'int',
      'SEND_TYPE_RETV': 'ssize_t',
    },
  )
  curl += {
    'have': curl['have'] + ''' ARPA_INET_H BOOL_T CLOCK_GETTIME_MONOTONIC CONFIG_H ERRNO_H FCNTL FCNTL_H FCNTL_O_NONBLOCK
      FREEADDRINFO GETADDRINFO GETADDRINFO_THREADSAFE GETPEERNAME GETSOCKNAME GETTIMEOFDAY GMTIME_R INET_NTOP
      INET_PTON LONGLONG MSG_NOSIGNAL NETDB_H NETINET_IN_H NETINET_TCP_H POLL_FINE POLL_H POSIX_STRERROR_R PTHREAD_H
      RECV SELECT SEND SIGACTION SIGNAL_H SOCKET SOCKETPAIR STDBOOL_H STDINT_H STRCASECMP STRDUP STRERROR_R STRINGS_H
      STRTOK_R STRTOLL STRUCT_SOCKADDR_STORAGE STRUCT_TIMEVAL SUSECONDS_T SYS_SELECT_H SYS_SOCKET_H SYS_STAT_H
      SYS_TIME_H SYS_TYPES_H UNISTD_H''',
    'defines': curl['defines'] + ' USE_MBEDTLS USE_THREADS_POSIX',
    'links': ['-lmbedtls', '-lzlib'],
  }
  rows += {
    'mbedtls': {'source': 'mbedtls', 'files': ['library/*.c'], 'includes': ['include', 'library'], 'small': true},
  }
endif
rows += {'libcurl': curl}
