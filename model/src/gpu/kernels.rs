//! The pipelines and buffers of one network on one device. All are made once, in [`Kernels::new`].

use futures::channel::oneshot;
use wgpu::{BindGroup, Buffer, BufferBindingType, BufferUsages, ComputePipeline};

use super::inputs::{Inputs, MAX_BEAMS};
use super::ops::Stage;
use super::plan::Plan;
use super::shaders::Shape;
use super::{Gpu, GpuCounts, GpuError};
use crate::description::Sequence;

/// The most actions that one beam may ask for.
pub(super) const MAX_WANTED: usize = 4 * MAX_BEAMS;
/// A result is a column and a log-probability.
const RESULT_BYTES: usize = 8;

#[derive(Debug)]
pub(super) struct Kernels {
    gpu: Gpu,
    layers: ComputePipeline,
    choose: ComputePipeline,
    /// A bind group for each of the plan's stages.
    encoders: Vec<(Sequence, BindGroup)>,
    steps: [BindGroup; 2],
    inputs: Buffer,
    results: Buffer,
    readback: Buffer,
    /// Still set at the next search if this one was dropped while it waited.
    is_mapping: bool,
    pub counts: GpuCounts,
}

impl Kernels {
    pub fn new(gpu: &Gpu, plan: &Plan, shape: &Shape) -> Self {
        let device = &gpu.device;
        let buffer = |label: &str, bytes: usize, usage| {
            let (label, size) = (Some(label), bytes as u64);
            let descriptor =
                wgpu::BufferDescriptor { label, size, usage, mapped_at_creation: false };
            device.create_buffer(&descriptor)
        };
        let filled = |label, bytes: &[u8], usage| {
            let buffer = buffer(label, bytes.len(), usage | BufferUsages::COPY_DST);
            gpu.queue.write_buffer(&buffer, 0, bytes);
            buffer
        };
        let storage = BufferUsages::STORAGE;
        let result_bytes = (1 + MAX_BEAMS * MAX_WANTED) * RESULT_BYTES;
        let weights = filled("weights", bytemuck::cast_slice(&plan.weights), storage);
        let inputs =
            buffer("inputs", 4 * Inputs::capacity(shape.actions), storage | BufferUsages::COPY_DST);
        let arena = buffer("arena", 16 * plan.arena, storage);
        let scratch = buffer("scratch", 4 * shape.scratch(), storage);
        let results = buffer("results", result_bytes, storage | BufferUsages::COPY_SRC);
        let readback =
            buffer("readback", result_bytes, BufferUsages::MAP_READ | BufferUsages::COPY_DST);

        let layout = bind_group_layout(device);
        let max_ops = plan.max_ops();
        let bind = |stage: &Stage| {
            let words = stage.words(max_ops);
            let ops = filled("stage", bytemuck::cast_slice(&words), BufferUsages::UNIFORM);
            let buffers = [&weights, &inputs, &arena, &scratch, &results, &ops];
            let entries: Vec<_> = (0..)
                .zip(buffers.map(Buffer::as_entire_binding))
                .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
                .collect();
            let descriptor =
                wgpu::BindGroupDescriptor { label: None, layout: &layout, entries: &entries };
            device.create_bind_group(&descriptor)
        };
        let encoders = plan.encoders.iter().map(|stage| (stage.sequence, bind(stage))).collect();
        let steps = plan.steps.each_ref().map(bind);
        let [layers, choose] = shape.sources(plan).map(|source| compile(gpu, &layout, source));
        let (gpu, counts) = (gpu.clone(), GpuCounts::default());
        Self {
            gpu,
            layers,
            choose,
            encoders,
            steps,
            inputs,
            results,
            readback,
            is_mapping: false,
            counts,
        }
    }

    /// Starts the encoders, and does not wait for them.
    pub fn encode(&mut self, inputs: &Inputs) {
        if std::mem::take(&mut self.is_mapping) {
            self.readback.unmap();
        }
        let rows = |(sequence, group)| (&self.layers, group, inputs.length(sequence));
        let stages = self.encoders.iter().map(|(sequence, group)| (*sequence, group));
        let dispatches: Vec<_> = stages.map(rows).filter(|&(_, _, rows)| rows > 0).collect();
        self.gpu.queue.submit([self.record(inputs, &dispatches).finish()]);
        self.counts.dispatches += dispatches.len();
    }

    /// Runs a step, and reads this many results.
    pub async fn step(
        &mut self,
        inputs: &Inputs,
        beams: usize,
        results: usize,
    ) -> Result<Vec<[u32; 2]>, GpuError> {
        let feedback = inputs.length(Sequence::TestInfo) + inputs.length(Sequence::LastProgram);
        let group = &self.steps[usize::from(feedback > 0)];
        let dispatches = [&self.layers, &self.choose].map(|pipeline| (pipeline, group, beams));
        let mut commands = self.record(inputs, &dispatches);
        let bytes = (results * RESULT_BYTES) as u64;
        commands.copy_buffer_to_buffer(&self.results, 0, &self.readback, 0, bytes);
        self.gpu.queue.submit([commands.finish()]);
        self.counts.dispatches += dispatches.len();
        self.counts.readbacks += 1;

        self.is_mapping = true;
        let (sender, mapped) = oneshot::channel();
        self.readback.map_async(wgpu::MapMode::Read, ..bytes, |result| {
            sender.send(result).ok();
        });
        self.wait()?;
        mapped.await.map_err(|_| GpuError::Lost)?.map_err(|_| GpuError::Lost)?;
        let view = self.readback.get_mapped_range(..bytes).map_err(|_| GpuError::Lost)?;
        let results = view.chunks_exact(RESULT_BYTES).map(bytemuck::pod_read_unaligned).collect();
        drop(view);
        self.readback.unmap();
        self.is_mapping = false;
        self.gpu.error.get().map_or(Ok(results), |error| Err(GpuError::Failed(error.clone())))
    }

    fn record(
        &self,
        inputs: &Inputs,
        dispatches: &[(&ComputePipeline, &BindGroup, usize)],
    ) -> wgpu::CommandEncoder {
        self.gpu.queue.write_buffer(&self.inputs, 0, bytemuck::cast_slice(inputs.words()));
        let mut commands = self.gpu.device.create_command_encoder(&Default::default());
        let mut pass = commands.begin_compute_pass(&Default::default());
        for &(pipeline, group, rows) in dispatches {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, group, &[]);
            pass.dispatch_workgroups(rows as u32, 1, 1);
        }
        drop(pass);
        commands
    }

    /// Blocks natively. In a browser it returns at once, and the event loop does the waiting.
    fn wait(&self) -> Result<(), GpuError> {
        let poll = || self.gpu.device.poll(wgpu::PollType::wait_indefinitely());
        // wgpu panics if it is during this wait that the driver reports the loss.
        match std::panic::catch_unwind(std::panic::AssertUnwindSafe(poll)) {
            Ok(Ok(_)) => Ok(()),
            _ => Err(GpuError::Lost),
        }
    }
}

fn bind_group_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let [read, write] = [true, false].map(|read_only| BufferBindingType::Storage { read_only });
    let entry = |(binding, ty)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty: wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None },
        count: None,
    };
    let kinds = [read, read, write, write, write, BufferBindingType::Uniform];
    let entries: Vec<_> = (0..).zip(kinds).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries,
    })
}

fn compile(gpu: &Gpu, layout: &wgpu::BindGroupLayout, source: String) -> ComputePipeline {
    let source = wgpu::ShaderSource::Wgsl(source.into());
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
