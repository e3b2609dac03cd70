# Reads each command's --help, one after another, for a writer's END rule to use. For command c
# from 1 to `commands`: name, operands, summary and example [c]. For its option o from 1 to
# options[c]: short, long, value and meaning [c, o].

function after(text, pattern) {
    sub(pattern, "", text)
    return text
}

# The words that a value such as "transparent|#RRGGBB" spells out, without its placeholders.
function choices(placeholder,    parts, count, i, words) {
    count = split(placeholder, parts, "|")
    for (i = 1; i <= count; i++)
        if (parts[i] ~ /^[a-z][a-z0-9-]*$/)
            words = words (words == "" ? "" : " ") parts[i]
    return words
}

function takes_folder(placeholder) {
    return placeholder ~ /^(DIR|FOLDER)(\.\.\.)?$/
}

function takes_file(placeholder) {
    return placeholder ~ /(^|\|)(FILE|PATH|LIB)$/
}

/^(Usage|Help Options|Application Options|Examples?):$/ { section = $1; next }
/^$/ { next }

section == "Usage:" {
    name[++commands] = $2
    operands[commands] = after($0, "^ *pegbar [^ ]+ [^ ]+ ?")
    section = "Summary"
    next
}

section == "Summary" { summary[commands] = summary[commands] (summary[commands] == "" ? "" : " ") $0 }

section == "Application" {
    o = ++options[commands]
    short[commands, o] = $1 ~ /,$/ ? after($1, ",") : ""
    spelling = $1 ~ /,$/ ? $2 : $1
    long[commands, o] = after(spelling, "=.*")
    value[commands, o] = after(spelling, "^[^=]*=?")
    meaning[commands, o] = after($0, "^ *(-., )?[^ ]+ +")
}

section ~ /^Example/ { example[commands] = example[commands] after($0, "^ +") "\n" }
