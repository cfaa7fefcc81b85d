/** As much of the two fingerprinting libraries as the SDK calls. */
interface Window {
  FingerprintJS?: {
    load(options: { monitoring: boolean }): Promise<{ get(): Promise<{ visitorId: string }> }>;
  };
  ThumbmarkJS?: {
    Thumbmark: new (options: { logging: boolean }) => { get(): Promise<{ thumbmark: string }> };
  };
}
