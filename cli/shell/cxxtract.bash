# Completion for bash. The options come from --help, and anything else is a file.
_cxxtract() {
  local word=${COMP_WORDS[COMP_CWORD]} choices=
  case ${COMP_WORDS[COMP_CWORD - 1]} in
    --language) choices='c c++' ;;
    --target) choices='linux-x86_64 linux-aarch64 windows-x86_64' ;;
    --std) choices='c99 c11 c17 c23 c++98 c++11 c++14 c++17 c++20 c++23' ;;
    --pkg-config) choices=$(pkg-config --list-all 2>/dev/null | cut -d' ' -f1) ;;
    *)
      if [[ $word == -* ]]; then
        choices=$("$1" --help | grep -Eo '^  -[^ ]+' | tr , ' ')
      elif ((COMP_CWORD == 1)) && [[ $word == ex* ]]; then
        choices=$(echo explain && compgen -f -- "$word")
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _cxxtract cxxtract
