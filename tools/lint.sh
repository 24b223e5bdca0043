#!/bin/sh
# Formatting, lint, types and static analysis: tools/lint.sh JOBS. `./dev lint` sets it up.
set -eu
jobs=$1

# files PATTERN...: the project's files. The baseline and what was released stay as they were,
# and sample solutions are data.
files() {
    git ls-files --cached --others --exclude-standard -- "$@" ':!bench/baseline.c' \
        ':!tests/released/include' ':!tests/released/*.json' ':!tests/programs/*/*'
}

step() {
    echo "lint: $1"
}

step structure
tools/structure.sh

step clang-format
files '*.c' '*.h' '*.cpp' '*.hpp' | xargs clang-format --dry-run --Werror

# tidy BUILD_FOLDER OPTION...: checks the files that it is given, as that folder's build compiles them.
tidy() {
    xargs -n 1 -P "$jobs" clang-tidy --quiet --extra-arg=-fno-caret-diagnostics -p "$@"
}

step clang-tidy
files '*.c' ':!web' ':!site' ':!tests' ':!src/languages/*/harness/*' ':!src/os/windows' | tidy build
files 'tests/*.c' | tidy build '--checks=-clang-analyzer-*'
files 'web/*.c' 'site/*.c' | tidy build-wasm
files 'src/os/windows/*.c' | tidy build-windows
clang-tidy --quiet --extra-arg=-fno-caret-diagnostics src/languages/c/harness/*.c -- -std=gnu11

step cppcheck
cppcheck --quiet --error-exitcode=1 --enable=warning,performance,portability --inline-suppr \
    -j "$jobs" --project=build/compile_commands.json --file-filter='src/*' --file-filter='tools/*'

step shell
files dev .ci/run '*.sh' '*.bash' | xargs shellcheck
zsh -n completion/slidestack.zsh

step Python
files '*.py' ':!tests/programs' | xargs black --quiet --check --line-length 100
files '*.py' ':!tests/programs' | xargs flake8 --max-line-length 100 --extend-ignore E203,W503
files '*.py' ':!tests' | xargs mypy --strict --no-error-summary --cache-dir build/mypy

step Java
files '*.java' ':!tests/programs' | xargs javac -Xlint:all -Werror -encoding UTF-8 -d build/javac

step JavaScript
files '*.js' '*.mjs' '*.cjs' '*.css' '*.json' | xargs node_modules/.bin/prettier --check --log-level warn
node_modules/.bin/eslint --max-warnings 0
for project in . web site; do node_modules/.bin/tsc -p "$project"; done
