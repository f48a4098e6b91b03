// Opens a shared library at run time.
#ifndef MPC_CUDA_DEVICE_LIBRARY_H
#define MPC_CUDA_DEVICE_LIBRARY_H

#include <dlfcn.h>
#include <string.h>

// A list of X(name, parameters) makes a struct of functions that return an int, and their names.
#define CU_POINTER_TO(name, parameters) int(*name) parameters;
#define CU_NAME_OF(name, parameters) #name,

// Fills such a struct; returns the first name that is missing, or NULL.
static inline const char *cu_find_functions(void *library, void *functions,
                                            const char *const *names, size_t count) {
  for (size_t i = 0; i < count; i++) {
    void *const function = dlsym(library, names[i]);
    if (!function) {
      return names[i];
    }
    memcpy((char *)functions + i * sizeof function, &function, sizeof function);
  }
  return NULL;
}

#endif
