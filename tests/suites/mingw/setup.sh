need_target windows-x86_64
