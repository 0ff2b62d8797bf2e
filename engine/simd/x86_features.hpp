#pragma once

namespace isohull::detail {

/// Which kernels both the CPU and the operating system can run. Every x86-64 has SSE2.
struct X86Features {
  bool has_avx2 = false;
  bool has_avx512 = false;
};

/// Asking takes microseconds in a virtual machine, so keep the answer.
X86Features ask_x86_features();

}  // namespace isohull::detail
