package dev.weir.job.source;

import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;

/** For one partition: a record at t may be followed by others at t, but by none before. No timer, no idleness. */
final class StampWatermarks implements WatermarkGenerator<Fetched> {
    private long highestMillis = Long.MIN_VALUE;

    @Override
    public void onEvent(Fetched record, long kafkaTimestamp, WatermarkOutput output) {
        if (record.stampMillis() > highestMillis) {
            highestMillis = record.stampMillis();
            output.emitWatermark(new Watermark(highestMillis - 1));
        }
    }

    @Override
    public void onPeriodicEmit(WatermarkOutput output) {}
}
