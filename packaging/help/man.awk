# Writes the man page's section on each command.

function roff(text) {
    gsub(/\\/, "\\(rs", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    while (sub(/`/, "\\fB", text))
        sub(/`/, "\\fR", text)
    return "\\&" text
}

END {
    for (c = 1; c <= commands; c++) {
        printf ".SS pegbar %s\n", roff(name[c] " [OPTION...] " operands[c])
        print roff(summary[c]) "."
        for (o = 1; o <= options[c]; o++) {
            print ".TP"
            if (short[c, o] != "")
                printf "\\fB%s\\fR, ", roff(short[c, o])
            printf "\\fB%s\\fR", roff(long[c, o])
            if (value[c, o] != "")
                printf " \\fI%s\\fR", roff(value[c, o])
            printf "\n%s\n", roff(meaning[c, o])
        }
        printf ".PP\nExample:\n.RS\n.EX\n%s.EE\n.RE\n", roff(example[c])
    }
}
