// The last sample stands for those beyond it, and the result has a buffer of its own.
kernel void smooth(global const float *signal, global float *smoothed, int length, int taps) {
  int i = get_global_id(0);
  float sum = 0;
  for (int tap = 0; tap < taps; tap++) {
    int from = fmin(i + tap, length - 1.0f);
    sum += signal[from];
  }
  smoothed[i] = sum / taps;
}
