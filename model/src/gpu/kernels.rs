//! The pipelines and buffers of one network on one device. All are made once, in [`Kernels::new`].

use std::ops::Range;
use std::time::Duration;

use futures::channel::oneshot;
use wgpu::{BindGroup, BindGroupLayout, Buffer, BufferUsages, ComputePass, ComputePipeline};

use super::device::{Gpu, GpuCounts, GpuError};
use super::ops::Stage;
use super::plan::{Plan, Room};
use super::records::{self, Entry, MAX_RESULTS, Record, RowRecord, TILE};
use super::shaders::Shape;
use super::tables::GrammarTables;
use crate::description::Sequence;

const ENTRY_BYTES: usize = size_of::<Entry>();
/// A device that takes longer than this has hung.
const PATIENCE: Duration = Duration::from_secs(100);

/// Who makes the next beam of the beams' choices.
#[derive(Clone, Copy)]
pub(super) enum Chooser {
    Host,
    /// For the first so many searches, so many times over.
    Device {
        searches: usize,
        steps: usize,
    },
}

/// One of the plan's stages, ready to dispatch.
#[derive(Debug)]
struct BoundStage {
    sequence: Sequence,
    group: BindGroup,
    /// If it is a product, the workgroups that share each row.
    shares: Option<usize>,
}

#[derive(Debug)]
pub(super) struct Kernels {
    gpu: Gpu,
    rows: ComputePipeline,
    product: ComputePipeline,
    choose: ComputePipeline,
    /// The only kernel that writes records, so it has a bind group of its own.
    advance: (ComputePipeline, BindGroup),
    encoders: Vec<BoundStage>,
    steps: [Vec<BoundStage>; 2],
    records: Buffer,
    results: Buffer,
    readback: Buffer,
    /// Still set at the next search if this one was dropped while it waited.
    is_mapping: bool,
    pub room: Room,
    pub counts: GpuCounts,
}

impl Kernels {
    pub fn new(gpu: &Gpu, plan: &Plan, shape: &Shape, tables: &GrammarTables) -> Self {
        let buffer = |label: &str, bytes: usize, usage| {
            let (label, size) = (Some(label), bytes.max(4) as u64);
            let descriptor =
                wgpu::BufferDescriptor { label, size, usage, mapped_at_creation: false };
            gpu.device.create_buffer(&descriptor)
        };
        let filled = |label, bytes: &[u8], usage| {
            let buffer = buffer(label, bytes.len(), usage | BufferUsages::COPY_DST);
            gpu.queue.write_buffer(&buffer, 0, bytes);
            buffer
        };
        let (storage, result_bytes) = (BufferUsages::STORAGE, MAX_RESULTS * ENTRY_BYTES);
        let record_bytes = 4 * records::capacity(shape.actions);
        let records = buffer("records", record_bytes, storage | BufferUsages::COPY_DST);
        let grammar = filled("grammar", bytemuck::cast_slice(&tables.words), storage);
        let results = buffer("results", result_bytes, storage | BufferUsages::COPY_SRC);
        let weights = filled("weights", bytemuck::cast_slice(&plan.weights), storage);
        let arena = buffer("arena", 16 * plan.arena, storage);
        let scratch = buffer("scratch", 4 * shape.scratch(plan), storage);
        let readback =
            buffer("readback", result_bytes, BufferUsages::MAP_READ | BufferUsages::COPY_DST);

        let [read, write] =
            [true, false].map(|read_only| wgpu::BufferBindingType::Storage { read_only });
        let uniform = wgpu::BufferBindingType::Uniform;
        let layout = bind_group_layout(gpu, &[read, read, write, read, write, write, uniform]);
        let max_ops = plan.max_ops();
        let bound = |stage: &Stage| {
            let words = stage.words(max_ops);
            let ops = filled("stage", bytemuck::cast_slice(&words), BufferUsages::UNIFORM);
            let buffers = [&records, &grammar, &results, &weights, &arena, &scratch, &ops];
            let shares = stage.product_quads().map(|quads| quads.div_ceil(gpu.tuning.columns));
            BoundStage { sequence: stage.sequence, group: bind(gpu, &layout, &buffers), shares }
        };
        let encoders = plan.encoders.iter().map(bound).collect();
        let steps = plan.steps.each_ref().map(|stages| stages.iter().map(bound).collect());

        let [rows, product, choose, advance] = shape.sources(plan, tables);
        let [rows, product, choose] = [rows, product, choose].map(|it| compile(gpu, &layout, it));
        let layout = bind_group_layout(gpu, &[write, read, write]);
        let advance =
            (compile(gpu, &layout, advance), bind(gpu, &layout, &[&records, &grammar, &results]));
        Self {
            gpu: gpu.clone(),
            rows,
            product,
            choose,
            advance,
            encoders,
            steps,
            records,
            results,
            readback,
            is_mapping: false,
            room: plan.room,
            counts: GpuCounts::default(),
        }
    }

    /// That of the next results. Its top bit sets it apart from any column.
    pub fn stamp(&self) -> u32 {
        self.counts.readbacks as u32 | 1 << 31
    }

    pub fn write<const WORDS: usize>(&self, address: usize, records: &[Record<WORDS>]) {
        let words: Vec<u32> = records.iter().flat_map(|record| record.0).collect();
        if !words.is_empty() {
            let bytes = bytemuck::cast_slice(&words);
            self.gpu.queue.write_buffer(&self.records, 4 * address as u64, bytes);
        }
    }

    pub fn write_rows(&self, sequence: Sequence, mut rows: Vec<RowRecord>) {
        rows.resize(rows.len().next_multiple_of(TILE), RowRecord::EMPTY);
        self.write(records::rows_of(sequence), &rows);
    }

    /// Starts the encoders on so many rows of each sequence, and does not wait for them.
    pub fn encode(&mut self, rows: [usize; 3]) {
        if std::mem::take(&mut self.is_mapping) {
            self.readback.unmap();
        }
        let mut commands = self.gpu.device.create_command_encoder(&Default::default());
        let mut pass = commands.begin_compute_pass(&Default::default());
        for stage in self.encoders.iter().filter(|stage| rows[stage.sequence as usize] > 0) {
            self.dispatch(&mut pass, stage, rows[stage.sequence as usize]);
            self.counts.dispatches += 1;
        }
        drop(pass);
        self.gpu.queue.submit([commands.finish()]);
    }

    /// Runs so many beams, and reads these results.
    pub async fn step(
        &mut self,
        chooser: Chooser,
        beams: usize,
        is_repair: bool,
        wanted: Range<usize>,
    ) -> Result<Vec<Entry>, GpuError> {
        let stages = &self.steps[usize::from(is_repair)];
        let (steps, searches) = match chooser {
            Chooser::Host => (1, None),
            Chooser::Device { searches, steps } => (steps, Some(searches)),
        };
        let mut commands = self.gpu.device.create_command_encoder(&Default::default());
        let mut pass = commands.begin_compute_pass(&Default::default());
        for _ in 0..steps {
            stages.iter().for_each(|stage| self.dispatch(&mut pass, stage, beams));
            pass.set_pipeline(&self.choose);
            pass.dispatch_workgroups(beams as u32, 1, 1);
            if let Some(searches) = searches {
                pass.set_pipeline(&self.advance.0);
                pass.set_bind_group(0, &self.advance.1, &[]);
                pass.dispatch_workgroups(searches as u32, 1, 1);
            }
        }
        drop(pass);
        let [start, bytes] = [wanted.start, wanted.len()].map(|it| (it * ENTRY_BYTES) as u64);
        commands.copy_buffer_to_buffer(&self.results, start, &self.readback, 0, bytes);
        self.gpu.queue.submit([commands.finish()]);
        self.counts.dispatches += steps * (stages.len() + 1 + usize::from(searches.is_some()));
        self.counts.readbacks += 1;
        self.read(bytes).await
    }

    fn dispatch(&self, pass: &mut ComputePass, stage: &BoundStage, rows: usize) {
        let (pipeline, across, down) = match stage.shares {
            Some(shares) => (&self.product, shares, rows.div_ceil(TILE)),
            None => (&self.rows, rows, 1),
        };
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &stage.group, &[]);
        pass.dispatch_workgroups(across as u32, down as u32, 1);
    }

    async fn read(&mut self, bytes: u64) -> Result<Vec<Entry>, GpuError> {
        self.is_mapping = true;
        let (sender, mapped) = oneshot::channel();
        self.readback.map_async(wgpu::MapMode::Read, ..bytes, |result| {
            sender.send(result).ok();
        });
        // Blocks natively. In a browser it returns at once, and the event loop does the waiting.
        let wait = wgpu::PollType::Wait { submission_index: None, timeout: Some(PATIENCE) };
        self.gpu.device.poll(wait).map_err(|_| GpuError::Lost)?;
        mapped.await.map_err(|_| GpuError::Lost)?.map_err(|_| GpuError::Lost)?;
        let view = self.readback.get_mapped_range(..bytes).map_err(|_| GpuError::Lost)?;
        let results = view.chunks_exact(ENTRY_BYTES).map(bytemuck::pod_read_unaligned).collect();
        drop(view);
        self.readback.unmap();
        self.is_mapping = false;
        self.gpu.error.get().map_or(Ok(results), |error| Err(GpuError::Failed(error.clone())))
    }
}

fn bind_group_layout(gpu: &Gpu, kinds: &[wgpu::BufferBindingType]) -> BindGroupLayout {
    let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty: wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None },
        count: None,
    };
    let entries = &(0..).zip(kinds).map(entry).collect::<Vec<_>>();
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
}

fn bind(gpu: &Gpu, layout: &BindGroupLayout, buffers: &[&Buffer]) -> BindGroup {
    let resources = buffers.iter().map(|buffer| buffer.as_entire_binding());
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries = &(0..).zip(resources).map(entry).collect::<Vec<_>>();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
}

fn compile(gpu: &Gpu, layout: &BindGroupLayout, source: String) -> ComputePipeline {
    let source = wgpu::ShaderSource::Wgsl((gpu.patch)(source).into());
    let module =
        gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(layout)],
        ..Default::default()
    });
    gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: Some(&layout),
        module: &module,
        entry_point: Some("main"),
        compilation_options: wgpu::PipelineCompilationOptions {
            // The kernels write workgroup memory before they read it.
            zero_initialize_workgroup_memory: false,
            ..Default::default()
        },
        cache: None,
    })
}
