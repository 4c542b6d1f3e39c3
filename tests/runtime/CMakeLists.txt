verglas_test(runtime
  SOURCES buffer_test.cpp context_test.cpp stream_test.cpp threads_test.cpp view_test.cpp
  PORTABLE kernels.cpp
  CUDA cuda_test.cpp)
