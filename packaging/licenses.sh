# shellcheck shell=bash
# Sourced by packaging/package after setup.sh: collects the license texts of third-party packages.
# A package record is a JSON file in the environment's conda-meta directory.
# shellcheck disable=SC2154 # setup.sh defines root and prefix.

# get_record NAME: prints the path of an installed package's record.
get_record() {
    ls "$prefix/conda-meta/$1"-[0-9]*.json
}

# get_info_directory RECORD: prints the package's metadata directory in conda's package cache.
get_info_directory() {
    echo "$(jq -r .extracted_package_dir "$1")/info"
}

# copy_license_texts RECORD PACKAGE_DIRECTORY: copies the texts in the package's metadata and installed files.
copy_license_texts() {
    local metadata_texts file
    metadata_texts=$(get_info_directory "$1")/licenses
    [ ! -d "$metadata_texts" ] || cp -r "$metadata_texts/." "$2"
    jq -r '.files[] | select(test("^share/licenses/|^share/doc/[^/]+/(LICEN[CS]E|NOTICE|README.ijg)[^/]*$"))' "$1" |
        while read -r file; do install -D -m 644 "$prefix/$file" "$2/$file"; done
}

# collect_package_licenses RECORD OUTPUT_DIRECTORY: lists the package in THIRD-PARTY.txt and copies its license texts.
# Fails if it has none.
collect_package_licenses() {
    local record=$1 name license package_directory
    name=$(jq -r .name "$record")
    license=$(jq -r .license "$record")
    package_directory=$2/$name
    mkdir -p "$package_directory"
    jq -r '"\(.name) \(.version): \(.license), \(.url)"' "$record" >>"$2/THIRD-PARTY.txt"
    copy_license_texts "$record" "$package_directory"
    case $name in
    libfreetype6) copy_license_texts "$(get_record freetype)" "$package_directory" ;;
    # SQLite's public-domain dedication is the first paragraph of its header.
    libsqlite) sed '/^\*\*\*\*\*/q' "$prefix/include/sqlite3.h" >"$package_directory/LICENSE" ;;
    esac
    if [ -z "$(find "$package_directory" -type f -size +0 -print -quit)" ]; then
        echo "The bundled package $name ($license) has no license text in $(get_info_directory "$record")/licenses." \
            "Restore conda's package cache, or add a source for the text in packaging/licenses.sh." >&2
        return 1
    fi
    # The LGPL 3 and GCC's runtime library exception are additional permissions to the GPL 3, whose text they require.
    [[ $license != *GPL-3* ]] || cp "$root/packaging/licenses/GPL-3.0.txt" "$package_directory"
    # The recipe has the source's URL and the patches, which copyleft licenses require to be available.
    [[ ! $license =~ GPL|MPL ]] || cp -r "$(get_info_directory "$record")/recipe" "$package_directory/conda-recipe"
    [ "$name" != qt6-main ] || cp "$prefix"/lib/qt6/sbom/qt{base,svg}-[0-9]*.spdx "$package_directory"
}

# collect_header_library_licenses OUTPUT_DIRECTORY: for the header-only libraries that are compiled into the program.
collect_header_library_licenses() {
    local name hnswlib_version
    install -D -m 644 "$root/packaging/licenses/NOTICE.txt" "$1/NOTICE.txt"
    for name in cli11 eigen nlohmann_json; do
        collect_package_licenses "$(get_record "$name")" "$1"
    done
    hnswlib_version=$(sed -E 's/hnswlib==([^ ]+).*/\1/' "$root/packaging/hnswlib.txt")
    echo "hnswlib $hnswlib_version: Apache-2.0, https://pypi.org/project/hnswlib/$hnswlib_version/" >>"$1/THIRD-PARTY.txt"
    install -D -m 644 "$root/packaging/licenses/hnswlib.txt" "$1/hnswlib/LICENSE"
}

# collect_bundled_licenses FILE_LIST OUTPUT_DIRECTORY: for each package that owns a file in FILE_LIST, whose paths are
# relative to the environment. Fails if no package owns one of the files.
collect_bundled_licenses() {
    local record owned_files all_owned_files='' unowned_files
    for record in "$prefix"/conda-meta/*.json; do
        owned_files=$(jq -r '.files[]' "$record" | grep -Fxf "$1") || continue
        all_owned_files+=$owned_files$'\n'
        collect_package_licenses "$record" "$2"
    done
    if unowned_files=$(grep -Fxvf <(printf %s "$all_owned_files") "$1"); then
        echo "No package owns these bundled files, so their licenses are unknown: $unowned_files" >&2
        return 1
    fi
}
