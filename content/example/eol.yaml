# Made up, like the rest of Lantern.
schedules:
  - release: "1.1"
    endOfLifeDate: "2026-01-13"
branches:
  - release: "1.0"
    finalPatchRelease: 1.0.2
    endOfLifeDate: "2025-09-09"
