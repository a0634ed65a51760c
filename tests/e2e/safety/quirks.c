// Makes Linux behave as some other system does. It is preloaded, and $QUIRK names the behaviour.

#define _GNU_SOURCE
#include <ctype.h>
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static int has(const char *quirk) {
  const char *chosen = getenv("QUIRK");
  return chosen && strcmp(chosen, quirk) == 0;
}

static int fail(int cause) {
  errno = cause;
  return -1;
}

// The first process of each container has the id 1.
pid_t getpid(void) { return has("same-pid") ? 1 : REAL(getpid)(); }

// A network share may have no locks.
int flock(int fd, int operation) {
  char link[32], path[PATH_MAX] = "";
  snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
  if (has("no-locks") && readlink(link, path, sizeof path - 1) > 0 && strstr(path, "/repo/")) {
    return fail(ENOLCK);
  }
  return REAL(flock)(fd, operation);
}

// Windows neither deletes a file that a reader maps, nor renames its folder.
int unlink(const char *path) {
  return has("busy") && strstr(path, ".mdb") ? fail(EACCES) : REAL(unlink)(path);
}

int rename(const char *from, const char *to) {
  if (has("killed-before-seal") && strstr(to, "/index/seal")) {
    raise(SIGKILL);
  }
  if (has("killed-in-search") && strstr(to, "/meta.json")) {
    raise(SIGKILL);
  }
  int result = has("busy") && strstr(to, ".old") ? fail(EACCES) : REAL(rename)(from, to);
  if (has("killed-after-seal") && strstr(to, "/index/seal")) {
    raise(SIGKILL);
  }
  return result;
}

// macOS finds a file under any case and composition. Here the file's own name must be in lower
// case, with each "é" as two characters.
int statx(int folder, const char *path, int flags, unsigned mask, struct statx *found) {
  int result = REAL(statx)(folder, path, flags, mask, found);
  const char *rest = result != 0 && errno == ENOENT ? strstr(path, "/repo/") : NULL;
  if (!rest || !has("any-spelling")) {
    return result;
  }
  char own[2 * PATH_MAX] = "", *end = mempcpy(own, path, rest - path);
  for (; *rest; rest++) {
    if (strncmp(rest, "\xc3\xa9", 2) == 0) {
      end = stpcpy(end, "e\xcc\x81");
      rest++;
    } else {
      *end++ = tolower((unsigned char)*rest);
    }
  }
  return REAL(statx)(folder, own, flags, mask, found);
}

// Git on macOS composes each "é" in the names that it finds in a folder.
struct dirent64 *readdir64(DIR *folder) {
  struct dirent64 *entry = REAL(readdir64)(folder);
  int composes = has("any-spelling") && strcmp(program_invocation_short_name, "git") == 0;
  for (char *at; entry && composes && (at = strstr(entry->d_name, "e\xcc\x81"));) {
    memmove(mempcpy(at, "\xc3\xa9", 2), at + 3, strlen(at + 3) + 1);
  }
  return entry;
}
