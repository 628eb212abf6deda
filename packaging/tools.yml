name: goeswith-packaging
channels:
  - conda-forge
dependencies:
  - rattler-build=0.63
  - patchelf=0.19
  - jq=1.*
  - zstd=1.*
