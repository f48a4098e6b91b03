// Another name for cu_gmp.h: the integers and the arena.
#include "cu_gmp.h"
