standard_entities = custom_target(
  'standard-entities',
  output: 'standard_entities.c',
  command: [python, files('standard_entities.py'), '@OUTPUT@'],
)
