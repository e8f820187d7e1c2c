# Made up, like the rest of Lantern.
branches:
  - release: "1.0"
    finalPatchRelease: 1.0.2
    endOfLifeDate: "2025-09-09"
