# Goldens of every kind of check, and the results of a run after an edit, as format 2 has them.
# The test copies ../format-1/lib here.
suites:
  - models: [lib]
    size: 32
    cases: [interface, values, textures, extremes, {expression: happy}, {motion: idle}]
