// On x86-64, memcpy alone would make the binary need glibc 2.14. This asks for its first version.
__asm__(".symver memcpy, memcpy@GLIBC_2.2.5");
