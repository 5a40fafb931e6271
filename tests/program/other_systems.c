/* Makes Linux treat files as two other systems do, when loaded with LD_PRELOAD. */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef FAT_ON_A_MAC
/* An empty file has a made-up inode, until its first write gives it a place on the disk. */
int statx(int folder, const char *path, int flags, unsigned mask, struct statx *found) {
    __typeof__(statx) *real = dlsym(RTLD_NEXT, "statx");
    int result = real(folder, path, flags, mask, found);
    if (result == 0 && S_ISREG(found->stx_mode) && found->stx_size == 0)
        found->stx_ino += 999999999;
    return result;
}
#endif

#ifdef SMB
/* The lock that this program has through each of its descriptors. */
static int held[1024];

int flock(int file, int how) {
    __typeof__(flock) *real = dlsym(RTLD_NEXT, "flock");
    int result = real(file, how);
    if (result == 0)
        held[file] = how & ~LOCK_NB;
    return result;
}

/* Whether a lock stands in the way of this kind. An exclusive one lets its own holder through. */
static int is_barred(int file, int kind) {
    struct stat found;
    char path[32];
    if (fstat(file, &found) != 0 || !S_ISREG(found.st_mode) || held[file] == LOCK_EX)
        return 0;
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    int other = open(path, O_RDONLY), barred = other >= 0 && flock(other, kind | LOCK_NB) != 0;
    if (other >= 0) {
        flock(other, LOCK_UN);
        close(other);
    }
    errno = EACCES;
    return barred;
}

/* Locks are mandatory: an exclusive one stops others' reads, and a shared one every write. */
ssize_t read(int file, void *bytes, size_t count) {
    __typeof__(read) *real = dlsym(RTLD_NEXT, "read");
    return is_barred(file, LOCK_SH) ? -1 : real(file, bytes, count);
}

ssize_t write(int file, const void *bytes, size_t count) {
    __typeof__(write) *real = dlsym(RTLD_NEXT, "write");
    return is_barred(file, LOCK_EX) ? -1 : real(file, bytes, count);
}
#endif
