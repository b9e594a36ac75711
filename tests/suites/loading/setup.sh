SPRING_BOOT_LOADER=$(jars spring-boot)
export SPRING_BOOT_LOADER
