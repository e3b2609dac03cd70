# Goldens of JMX models, as format 2 has them. The test copies tests/data/jmx/loose to game.
suites:
  - models:
      - game/Data/compound/made/knight.cpd
      - game/Data/res/made/cloth_cape.bsr
      - game/Data/res/made/particle_torch.bsr
      - game/Data/res/made/waterfall.bsr
    size: 32
    cases: [interface, values, textures, clips]
