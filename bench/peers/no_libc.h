// An entry point, read and write, for a floor that is linked with nothing at all.
#ifndef PEERS_NO_LIBC_H
#define PEERS_NO_LIBC_H

#include <sys/syscall.h>

static inline long system_call(long number, long a, long b, long c) {
#if defined(__x86_64__)
    __asm__ volatile("syscall" : "+a"(number) : "D"(a), "S"(b), "d"(c) : "rcx", "r11", "memory");
    return number;
#elif defined(__aarch64__)
    register long x8 __asm__("x8") = number, x0 __asm__("x0") = a;
    register long x1 __asm__("x1") = b, x2 __asm__("x2") = c;
    __asm__ volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2) : "memory");
    return x0;
#else
#error "the floor with no libc is written for x86-64 and aarch64"
#endif
}

#define read(fd, bytes, room)    system_call(SYS_read, fd, (long)(bytes), room)
#define write(fd, bytes, length) system_call(SYS_write, fd, (long)(bytes), length)

int main(void);

#if defined(__x86_64__)
__attribute__((force_align_arg_pointer))
#endif
void _start(void) {
    system_call(SYS_exit, main(), 0, 0);
}

#endif
