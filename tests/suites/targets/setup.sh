need_target linux-aarch64 windows-x86_64
