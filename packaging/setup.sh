# shellcheck shell=bash
# Sourced by ./run, ./test and .ci/run: installs what is missing and builds. Prints to stderr only.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/goeswith
prefix=${GOESWITH_ENV:-$cache/env${GOESWITH_CUDA:+-cuda}}
# The CMake preset to build and test. GOESWITH_SANITIZE and GOESWITH_CUDA select one too.
case ${GOESWITH_SANITIZE:-} in
  "") preset=${GOESWITH_PRESET:-${GOESWITH_CUDA:+cuda}} ;;
  thread) preset=tsan ;;
  *) preset=asan ;;
esac
preset=${preset:-release}
build=$root/build
[ "$preset" = release ] || build+=/$preset

find_conda_client() {
  command -v micromamba || command -v mamba || command -v conda || {
    if [ ! -x "$cache/micromamba" ]; then
      mkdir -p "$cache"
      curl -fL -o "$cache/micromamba.part" \
        https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-linux-64 || return
      chmod +x "$cache/micromamba.part"
      mv "$cache/micromamba.part" "$cache/micromamba"
    fi
    echo "$cache/micromamba"
  }
}

# install_environment FILE PREFIX: does nothing when PREFIX was created from an identical FILE.
install_environment() {
  cmp -s "$1" "$2/installed.yml" && return
  local client
  client=$(find_conda_client)
  echo "Installing the packages of $1 into $2"
  "$client" env create --yes --quiet --prefix "$2" --file "$1"
  cp "$1" "$2/installed.yml"
}

# conda-forge's hnswlib has no headers, so they come from its source package.
install_hnswlib() {
  [ -f "$prefix/include/hnswlib/hnswlib.h" ] && return
  local download_directory
  download_directory=$(mktemp -d)
  "$prefix/bin/python" -m pip download --quiet --no-deps --no-binary hnswlib --require-hashes \
    --requirement "$root/packaging/hnswlib.txt" --dest "$download_directory"
  tar -xzf "$download_directory"/hnswlib-*.tar.gz -C "$prefix/include" --strip-components=1 --wildcards '*/hnswlib/*.h'
  rm -r "$download_directory"
}

# conda-forge writes the prefix into GCC's specs and clang's configuration as it is, where a space ends an argument.
escape_prefix_in_specs() {
  [[ $prefix == *" "* ]] || return 0
  local specs text
  for specs in "$prefix"/lib/gcc/*/*/*specs "$prefix"/bin/*.cfg; do
    text=$(<"$specs")
    [[ $text != *"$prefix"* ]] || printf '%s\n\n' "${text//"$prefix"/"${prefix// /\\ }"}" >"$specs"
  done
}

# run_in_environment COMMAND...: sets the variables of an activated environment that the presets read.
run_in_environment() {
  PATH=$prefix/bin:$PATH CONDA_PREFIX=$prefix "$@"
}

# build_target TARGET
build_target() {
  local packages=$root/packaging/environment.yml
  if [ -n "${GOESWITH_CUDA:-}" ]; then
    mkdir -p "$build"
    sed 's/=cpu_mkl\*/=cuda*mkl*/' "$packages" >"$build/environment.yml"
    packages=$build/environment.yml
  fi
  install_environment "$packages" "$prefix"
  install_hnswlib
  escape_prefix_in_specs
  if [ ! "$build/build.ninja" -nt "$prefix/installed.yml" ] || [ ! "$build/CMakeCache.txt" -nt "$root/CMakePresets.json" ]; then
    run_in_environment cmake --fresh --log-level=WARNING -S "$root" --preset "$preset"
  fi
  run_in_environment cmake --build "$build" --parallel "$(nproc)" --target "$1"
} >&2
