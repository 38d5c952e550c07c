// Smooths a signal: each sample becomes the mean of the `taps` samples from itself on.
kernel void smooth(global float *signal, int length, int taps) {
  int i = get_global_id(0);
  float sum = 0;
  for (int tap = 0; tap < taps; tap++)
    sum += signal[i + tap];
  signal[i] = sum / taps;
}
