# A compiler and all libraries from conda-forge, for building without root. docs/install.md has the steps.
name: fano
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake
  - ninja
  - pkg-config

  - cli11
  - eigen>=3.4
  - fmt
  - gmp
  - icu
  - libarchive
  - libutf8proc
  - nauty
  - nlohmann_json
  - pugixml
  - tomlplusplus
  - xxhash
  - zlib
  # Clang needs this for OpenMP, and is the compiler on macOS.
  - llvm-openmp

  # These draw cards and figures.
  - cairo
  - gdk-pixbuf
  - lcms2
  - libexif
  - libjpeg-turbo
  - librsvg
  - pango
  - qpdf
  - font-ttf-dejavu
  - font-ttf-noto-emoji
  # The libraries above name these in their pkg-config files, but do not install their headers.
  - expat
  - glib
  - libxml2-devel
  - xorg-xorgproto

  # These are for the Python module.
  - python>=3.10
  - pip
  - pybind11
  - scikit-build-core>=0.11
  - numpy
  - scipy
