// The calling thread's settings for long calls.
#include "linalg.h"

static thread_local struct {
  bool (*report)(void *, double);
  void *context;
  double done, expected;
  size_t workspace;
} settings;

void cu_array_set_workspace(size_t bytes) { settings.workspace = bytes; }

size_t cu_workspace(const cu_scope *scope) {
  return settings.workspace != 0 ? settings.workspace : scope->device->workspace;
}

void cu_array_set_progress(bool (*report)(void *context, double share), void *context) {
  settings.report = report;
  settings.context = context;
}

void cu_expect_work(double work) {
  settings.done = 0;
  settings.expected = work;
}

void cu_advance(cu_scope *scope, double work) {
  settings.done += work;
  const double share = settings.done < settings.expected ? settings.done / settings.expected : 1;
  CU_TRY(scope, cu_check_interrupt());
  CU_REQUIRE(scope, !settings.report || !settings.report(settings.context, share),
             CU_ARRAY_CANCELLED, "the call was cancelled at %.0f%%", 100 * share);
}
