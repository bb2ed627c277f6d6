# YOLOv8n-pose, with ReLU (which ONNX Runtime fuses into its convolutions) and a narrower last stage.
nc: 2
kpt_shape: [8, 3]
reg_max: 8
activation: torch.nn.ReLU()

backbone:
  - [-1, 1, Conv, [16, 3, 2]]
  - [-1, 1, Conv, [32, 3, 2]]
  - [-1, 1, C2f, [32, True]]
  - [-1, 1, Conv, [64, 3, 2]]
  - [-1, 2, C2f, [64, True]] # 4: stride 8
  - [-1, 1, Conv, [128, 3, 2]]
  - [-1, 2, C2f, [128, True]] # 6: stride 16
  - [-1, 1, Conv, [192, 3, 2]]
  - [-1, 1, C2f, [192, True]]
  - [-1, 1, SPPF, [192, 5]] # 9: stride 32

head:
  - [-1, 1, nn.Upsample, [None, 2, "nearest"]]
  - [[-1, 6], 1, Concat, [1]]
  - [-1, 1, C2f, [128]] # 12
  - [-1, 1, nn.Upsample, [None, 2, "nearest"]]
  - [[-1, 4], 1, Concat, [1]]
  - [-1, 1, C2f, [64]] # 15
  - [-1, 1, Conv, [64, 3, 2]]
  - [[-1, 12], 1, Concat, [1]]
  - [-1, 1, C2f, [128]] # 18
  - [-1, 1, Conv, [128, 3, 2]]
  - [[-1, 9], 1, Concat, [1]]
  - [-1, 1, C2f, [192]] # 21
  - [[15, 18, 21], 1, Pose, [nc, kpt_shape]]
