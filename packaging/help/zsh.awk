# Writes the zsh completion's branch for each command.

function escaped(text) {
    gsub(/\[|\]|:|\\/, "\\\\&", text)
    gsub(/'/, "'\\''", text)
    return text
}

function action(placeholder) {
    if (takes_folder(placeholder))
        return "_files -/"
    if (takes_file(placeholder))
        return "_files"
    return choices(placeholder) == "" ? " " : "(" choices(placeholder) ")"
}

function specify(c, o, spelling, joiner,    text) {
    text = meaning[c, o] ~ /may be repeated/ ? "*" : ""
    text = text spelling (value[c, o] == "" ? "" : joiner) "[" escaped(meaning[c, o]) "]"
    if (value[c, o] != "")
        text = text ":" escaped(value[c, o]) ":" action(value[c, o])
    printf "    '%s' \\\n", text
}

END {
    for (c = 1; c <= commands; c++) {
        printf "%s)\n  _arguments -S '--help[Show these options]' \\\n", name[c]
        for (o = 1; o <= options[c]; o++) {
            specify(c, o, long[c, o], "=")
            if (short[c, o] != "")
                specify(c, o, short[c, o], "")
        }
        printf "    '*:file:%s'\n  ;;\n", takes_folder(operands[c]) ? "_files -/" : "_files"
    }
    print "'')\n  local -a summaries=("
    for (c = 1; c <= commands; c++)
        printf "    '%s:%s'\n", name[c], escaped(summary[c])
    print "  )\n  _describe command summaries\n  ;;"
}
