configure_file(
  input: sources / 'xml2/include/libxml/xmlversion.h.in',
  output: 'xmlversion.h',
  configuration: features,
  install_dir: get_option('includedir') / 'libxml',
)
