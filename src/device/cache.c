// A file is named by its key's hash. It holds the value's size and hash, the whole key, and the
// value.
#include "cache.h"

#include <sys/stat.h>
#include <unistd.h>

static constexpr int PATH_BYTES = 4096;

// FNV-1a.
cu_u64 cu_hash(const void *bytes, size_t size) {
  cu_u64 hash = 0xCBF29CE484222325ULL;
  for (size_t i = 0; i < size; i++) {
    hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001B3ULL;
  }
  return hash;
}

static bool find_path(char *path, cu_blob key, const char *suffix) {
  static const char *const places[][2] = {
      {"MPC_CUDA_CACHE", ""}, {"XDG_CACHE_HOME", "/mpc_cuda"}, {"HOME", "/.cache/mpc_cuda"}};
  for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
    const char *const root = getenv(places[i][0]);
    if (root && *root != '\0') {
      return snprintf(path, PATH_BYTES, "%s%s/%016llx%s", root, places[i][1],
                      cu_hash(key.bytes, key.size), suffix) < PATH_BYTES;
    }
  }
  return false;
}

cu_blob cu_cache_read(cu_blob key) {
  char path[PATH_BYTES];
  cu_blob value = {nullptr, 0};
  cu_u64 header[2];
  FILE *const file = find_path(path, key, ".kernel") ? fopen(path, "rbe") : nullptr;
  if (!file) {
    return value;
  }
  struct stat facts;
  const bool sized = fstat(fileno(file), &facts) == 0 &&
                     fread(header, sizeof header, 1, file) == 1 &&
                     header[0] < (cu_u64)facts.st_size &&
                     (cu_u64)facts.st_size == sizeof header + key.size + header[0];
  value.size = sized ? (size_t)header[0] : 0;
  value.bytes = sized ? malloc(key.size + value.size) : nullptr;
  if (value.bytes && !(fread(value.bytes, key.size, 1, file) == 1 &&
                       memcmp(value.bytes, key.bytes, key.size) == 0 &&
                       fread(value.bytes, value.size, 1, file) == 1 &&
                       cu_hash(value.bytes, value.size) == header[1])) {
    free(value.bytes);
    value.bytes = nullptr;
  }
  (void)fclose(file);
  return value;
}

// Readers see the old file or the whole new one.
void cu_cache_write(cu_blob key, cu_blob value) {
  char path[PATH_BYTES];
  char draft[PATH_BYTES];
  if (!find_path(path, key, ".kernel") || !find_path(draft, key, ".XXXXXX")) {
    return;
  }
  for (char *slash = strchr(draft + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    mkdir(draft, S_IRWXU);
    *slash = '/';
  }
  const int descriptor = mkstemp(draft);
  if (descriptor < 0) {
    return;
  }
  const cu_u64 header[2] = {value.size, cu_hash(value.bytes, value.size)};
  const bool written = write(descriptor, header, sizeof header) == sizeof header &&
                       write(descriptor, key.bytes, key.size) == (ssize_t)key.size &&
                       write(descriptor, value.bytes, value.size) == (ssize_t)value.size;
  if (close(descriptor) != 0 || !written || rename(draft, path) != 0) {
    unlink(draft);
  }
}
