// Opens a shared library at run time.
#ifndef MPC_CUDA_DEVICE_LIBRARY_H
#define MPC_CUDA_DEVICE_LIBRARY_H

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

// A list of X(name, parameters) makes a struct of functions that return an int, and their names.
#define CU_POINTER_TO(name, parameters) int(*name) parameters;
#define CU_NAME_OF(name, parameters) #name,

static inline void *cu_open_toolkit_library(const char *name) {
  static const char *const places[][2] = {{"", ".13"}, {"", ".12"}, {"/usr/local/cuda/lib64/", ""}};
  void *library = nullptr;
  for (size_t i = 0; i < sizeof places / sizeof *places && !library; i++) {
    char file[64];
    (void)snprintf(file, sizeof file, "%slib%s.so%s", places[i][0], name, places[i][1]);
    library = dlopen(file, RTLD_LAZY);
  }
  return library;
}

// Fills such a struct; returns the first name that is missing, or nullptr.
static inline const char *cu_find_functions(void *library, void *functions,
                                            const char *const *names, size_t count) {
  for (size_t i = 0; i < count; i++) {
    void *const function = dlsym(library, names[i]);
    if (!function) {
      return names[i];
    }
    memcpy((char *)functions + i * sizeof function, &function, sizeof function);
  }
  return nullptr;
}

#endif
