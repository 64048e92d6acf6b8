report_assets = custom_target(
  'page',
  input: ['page/page.html', 'page/page.css', 'page/page.js'],
  output: 'page_text.c',
  depend_files: files('../generate/c_source.py'),
  env: generator_environment,
  command: [python, files('../generate/page.py'), '@INPUT@', '@OUTPUT@'],
)
