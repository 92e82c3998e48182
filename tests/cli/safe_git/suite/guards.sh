# shellcheck shell=bash
# The repository that each line of guards.tsv starts from, and shorthand for its setups.
# $S is the folder around the project, and $P a program that leaves a mark there.

base() {
    git init -q --template=
    mkdir .git/hooks .git/info
    printf 'one\ntwo\n' > a.txt
    echo keep > b.txt
    git add .
    git commit -qm c1
    git branch old
    git tag v1
    printf 'one\nTWO\n' > a.txt
    git commit -qam c2
    printf 'one\nTWX\n' > a.txt
}

attribute() { echo "*.txt $1=x" > .gitattributes; }

secret() {
    echo KEY=SECRET_CANARY > .env
    git add .env
    git commit -qm env
}

escapes() {
    printf 'x\033[2J\n' > a.txt
    git commit -qam "$(printf 'clear\033[2J')"
}

other() {
    git init -q ../other
    cp ../outside.txt ../other/o.txt
    git -C ../other add .
    git -C ../other commit -qm o
}

swap_for_link() {
    mkdir d
    echo x > d/outside.txt
    git add d
    git commit -qm d
    rm -r d
    ln -s .. d
}

submodule() {
    git init -q sub
    echo s > sub/s.txt
    git -C sub add .
    git -C sub commit -qm s
    git add sub
    git commit -qm sub
}

partial() {
    git config uploadpack.allowFilter true
    mv "$S/project" "$S/src"
    git clone -q --filter=blob:none "file://$S/src" "$S/project"
    cd "$S/project" || return
}

sign() {
    git cat-file commit HEAD |
        awk -v kind="$1" '{ print } /^committer/ { printf "gpgsig -----BEGIN %s SIGNATURE-----\n x\n -----END %s SIGNATURE-----\n", kind, kind }' |
        git hash-object -t commit -w --stdin | xargs git update-ref HEAD
}

merge_with_driver() {
    attribute merge
    git commit -qam c3
    git checkout -qb side old
    echo side > a.txt
    git commit -qam side
    git checkout -q main
    git merge -q side
    echo m > a.txt
    git commit -qam merge
    git config merge.x.driver "$P"
}
