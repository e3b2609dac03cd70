# Writes the bash completion's table: what may follow pegbar, each command and each option.

function offer(placeholder) {
    if (takes_folder(placeholder))
        return "/folder"
    return takes_file(placeholder) ? "/file" : choices(placeholder)
}

function entry(key, words) {
    printf "        ['%s']='%s'\n", key, words
}

END {
    for (c = 1; c <= commands; c++) {
        names = names name[c] " "
        spellings = "--help"
        for (o = 1; o <= options[c]; o++) {
            spellings = spellings " " long[c, o]
            if (value[c, o] == "")
                continue
            entry("pegbar " name[c] " " long[c, o], offer(value[c, o]))
            if (short[c, o] != "")
                entry("pegbar " name[c] " " short[c, o], offer(value[c, o]))
        }
        entry("pegbar " name[c], spellings)
    }
    entry("pegbar", names "--help --version")
}
